// One question on the felt, its controls, and the word on the answer.

/** @import { Answer, Feedback, Question } from "protocol" */
import { cardNode } from "../cards.js";
import { el, fill, keyOf, write } from "../dom.js";
import { setting } from "../player.js";
import { percent, tr, trc } from "../words.js";
import { keypad } from "./keypad.js";
import { option } from "./options.js";

/** No finger that was already on its way can press what has only just appeared. */
const GUARD_MS = 250;
const RIGHT_MS = 550;
/** A move that has been offered keeps its place while it is closed. */
const PLACES = [
  ["double", "split", "surrender"],
  ["hit", "stand", "insure", "decline"],
];

export class QuestionView {
  #felt = el("div", "stage");
  #words = el("p", { class: "asked", "aria-live": "polite" });
  #verdict = el("div", { class: "verdict", role: "status" });
  #controls = el("div", "answers");
  node = el(
    "div",
    "drill",
    this.#felt,
    el(
      "section",
      { class: "foot", "aria-label": tr("Your answer"), tabindex: -1 },
      this.#words,
      this.#verdict,
      this.#controls,
    ),
  );
  /** The moves that have been offered so far. @type {Map<string, Answer>} */
  #met = new Map();
  #timer = 0;
  #openAt = 0;
  #answer;

  /** @param {(question: Question, given: string) => Promise<unknown>} answer */
  constructor(answer) {
    this.#answer = answer;
    addEventListener("keydown", (event) => this.#key(event));
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** @param {Question} question */
  ask(question) {
    const { why, setting: context, cards = [], dealer, tray, flash } = question;
    const table = el(
      "div",
      "laid",
      dealer && hand(tr("Dealer"), [dealer, null]),
      cards.length > 0 && hand(dealer ? tr("You") : "", cards),
    );
    if (tray != null) table.append(trayNode(tray));
    fill(
      this.#felt,
      el("p", "why", why),
      context && el("p", "context", context),
      (table.firstChild || flash) && el("div", "space", table),
    );
    fill(this.#verdict);
    this.node.dataset.right = "";
    if (!flash) return this.#offer(question);
    write(this.#words, "");
    table.append(hand("", [null]));
    const start = () => {
      this.#offerOnly();
      this.#flash(question, table, 0);
    };
    this.#offerOnly(el("button", { class: "gold next", onclick: () => this.#open && start() }, trc("verb", "Deal")));
  }

  /** @param {Question} question @param {HTMLElement} table @param {number} shown */
  #flash(question, table, shown) {
    const cards = question.flash ?? [];
    fill(
      table,
      shown < cards.length
        ? hand(tr("{place} of {total}", { place: shown + 1, total: cards.length }), [cards[shown]])
        : hand("", [null]),
    );
    table.dataset.side = `${shown % 2}`;
    table.ariaLive = "assertive";
    if (shown === cards.length) this.#offer(question);
    else this.#timer = setTimeout(() => this.#flash(question, table, shown + 1), 1000 / +option("speed"));
  }

  /** @param {Question} question */
  #offer(question) {
    const { choices = [], words } = question;
    write(this.#words, words);
    /** @param {string} given */
    const answer = async (given) => {
      if (!this.#open) return;
      this.#openAt = Infinity;
      await this.#answer(question, given).finally(() => this.#guard());
    };
    if (!choices.length) {
      const { node, field } = keypad(words, answer);
      this.#offerOnly(node);
      return field.focus({ preventScroll: true });
    }
    for (const choice of choices) this.#met.set(choice.answer, choice);
    const rows = PLACES.map((moves) => {
      const buttons = moves.map((move) => {
        const [choice, disabled] = [this.#met.get(move), !choices.some((one) => one.answer === move)];
        if (!choice || (disabled && moves !== PLACES[0])) return null;
        const attributes = {
          "data-action": move,
          "aria-keyshortcuts": choice.key,
          disabled,
          onclick: () => answer(move),
        };
        return el("button", attributes, choice.label, el("kbd", { "aria-hidden": true }, choice.key));
      });
      return el("div", "row", ...buttons);
    });
    this.#offerOnly(...rows);
  }

  /** A right answer goes on by itself, and a miss waits to be read. @param {Feedback} feedback @param {() => void} next */
  tell({ right, words, reasons }, next) {
    this.node.dataset.right = `${right}`;
    const sign = el("span", { "aria-hidden": true }, right ? "✓ " : "✗ ");
    fill(this.#verdict, el("strong", {}, sign, words), ...reasons.map((reason) => el("p", {}, reason)));
    if (right) this.#timer = setTimeout(next, RIGHT_MS);
    else this.#offerOnly(el("button", { class: "gold next", onclick: () => this.#open && next() }, tr("Next")));
  }

  /** @param {HTMLElement[]} controls */
  #offerOnly(...controls) {
    this.stop();
    const focused = this.node.contains(document.activeElement);
    fill(this.#controls, ...controls);
    this.#guard();
    if (focused) this.#controls.parentElement?.focus({ preventScroll: true });
  }

  get #open() {
    return performance.now() >= this.#openAt && this.node.dataset.right !== "true";
  }

  #guard() {
    this.#openAt = performance.now() + GUARD_MS;
    const buttons = [...this.#controls.querySelectorAll("button:not([type])")];
    for (const button of buttons) button.ariaDisabled = "true";
    setTimeout(() => {
      for (const button of buttons) button.ariaDisabled = null;
    }, GUARD_MS + 1);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !this.node.isConnected) return;
    if (!(target instanceof Element) || target.matches("input, select")) return;
    const goesOn = (key === "Enter" || key === " ") && !target.matches("a, button");
    const wanted = [...this.#controls.querySelectorAll("button")].find((button) =>
      goesOn
        ? button.matches(".next")
        : setting("keys") !== "off" && button.getAttribute("aria-keyshortcuts") === keyOf(event),
    );
    if (wanted) event.preventDefault();
    wanted?.click();
  }
}

/** @param {string} label @param {(string | null)[]} cards */
const hand = (label, cards) =>
  el("figure", "held", el("div", {}, ...cards.map(cardNode)), label && el("figcaption", {}, label));

/** The whole shoe would fill it to the brim. @param {number} share */
function trayNode(share) {
  const node = el(
    "div",
    {
      class: "tray",
      role: "img",
      "aria-label": tr("A discard tray, {share} full", { share: percent(Math.round(share * 20) / 20) }),
    },
    el("i"),
  );
  node.style.setProperty("--share", `${share * 100}%`);
  return node;
}
