// The foot of the screen: whatever the player may do now, with each button always in the same place.

/** @import { Choice, Prompt } from "protocol" */
/** @import { BetPicker } from "./bet.js" */
import { el, fill, set, write } from "../dom.js";
import { spareSocket } from "../link.js";
import { player } from "../player.js";
import { sentences, tr, trc } from "../words.js";

/** A press is followed by this long without another, so the second tap of a double tap meets nothing. */
const AFTER_PRESS_MS = 500;
/** Nor can a finger that was already on its way press what has only just appeared. */
const AFTER_CHANGE_MS = 200;

/** The labels of the buttons that are shown before the server has offered them. @type {Record<string, string>} */
const MOVES = {
  hit: trc("move", "Hit"),
  stand: trc("move", "Stand"),
  double: trc("move", "Double"),
  split: trc("move", "Split"),
  surrender: trc("move", "Surrender"),
};

/** @typedef {{ choose: (choice: Choice, prompt: Prompt) => Promise<unknown>, bet: (prompt: Prompt) => Promise<unknown>, sit: (name: string) => Promise<unknown> }} Acts */

export class Dock {
  /** @type {Prompt} */
  prompt = { kind: "wait" };
  /** The move that a key has asked for, and that waits for a yes. @type {Choice | undefined} */
  doubt;
  #acts;
  #picker;
  #busy = false;
  #held = true;
  #surrenders = false;
  #lockedUntil = 0;
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #words = el("p", { class: "words", "aria-live": "polite" });
  #controls = el("div", "controls");
  #question = el("p", { class: "question", "aria-live": "polite" });
  #minor = el("div", "row minor");
  #major = el("div", "row");
  #name = el("input", {
    "aria-label": tr("Your name"),
    placeholder: tr("Your name"),
    maxlength: 32,
    dir: "auto",
    autocomplete: "nickname",
    enterkeyhint: "go",
  });
  #sitting = el("form", {}, this.#name, el("div", "row", el("button", "gold", tr("Sit down"))));
  /** For the hint, which takes the place of the prompt's words. */
  hint = el("div", { class: "hint", "aria-live": "polite" });
  /** For small buttons that lie over the prompt's words, where no move's button ever is: side bets and plans. */
  pills = el("div", { class: "pills", role: "group" });
  /** What the table has to tell the player, for as long as it holds. */
  news = el("div", { class: "news", role: "status" });
  /** For a beginner's lines. */
  tips = el("div", { class: "tips", "aria-live": "polite" });
  /** For whatever else belongs above the buttons, such as the count. */
  strip = el("div", "strip", this.news, this.tips);
  node = el(
    "section",
    { class: "dock", "aria-label": tr("Your controls"), tabindex: -1 },
    this.strip,
    el("div", "line", this.pills, this.hint, this.#words),
    this.#controls,
  );

  /** @param {Acts} acts @param {BetPicker} picker */
  constructor(acts, picker) {
    this.#acts = acts;
    this.#picker = picker;
    this.#name.value = player().name;
    this.#name.readOnly = "telegram" in player();
    addEventListener("settings", () => {
      if (document.activeElement !== this.#name) this.#name.value = player().name;
    });
    // A new name takes a new connection.
    set(this.#name, { oninput: spareSocket });
    // A double tap that closes a sheet must not press what lay under it.
    addEventListener(
      "click",
      ({ target }) => target instanceof Element && target.closest("dialog") && this.#lock(AFTER_PRESS_MS),
      true,
    );
    /** @type {(act: () => Promise<unknown>) => (event: Event) => void} */
    const submit = (act) => (event) => {
      event.preventDefault();
      this.press(act);
    };
    set(picker.node, { onsubmit: submit(() => acts.bet(this.prompt)) });
    set(this.#sitting, { onsubmit: submit(() => acts.sit(this.#name.value.trim())) });
  }

  /** `held` keeps the buttons from being pressed, while the cards catch up or the server is away.
   * @param {Prompt} prompt @param {{ seated: boolean, held: boolean, playing: boolean }} how */
  show(prompt, { seated, held, playing }) {
    if (prompt.kind !== this.prompt.kind || prompt.number !== this.prompt.number) {
      if (this.#lockedUntil) this.#lock(AFTER_CHANGE_MS);
      this.doubt = undefined;
    }
    [this.prompt, this.#held] = [prompt, held];
    const focused = this.node.contains(document.activeElement);
    const { kind, choices = [] } = prompt;
    if (kind === "bet") {
      this.#picker.ask(prompt);
      fill(this.#controls, this.#picker.node);
    } else if (kind === "sit" && !seated) {
      fill(this.#controls, this.#sitting);
    } else {
      this.#lay(choices, playing);
    }
    write(
      this.#words,
      this.doubt
        ? sentences(this.doubt.confirm, tr("Press Y for yes."))
        : this.#question.isConnected
          ? ""
          : (prompt.words ?? ""),
    );
    set(this.node, { "data-doubt": Boolean(this.doubt) });
    this.#arm();
    // Focus goes to no other button, where a second Enter would make a move.
    if (focused && !this.node.contains(document.activeElement)) this.node.focus();
  }

  /** @param {Choice[]} choices @param {boolean} playing */
  #lay(choices, playing) {
    const offered = new Map(choices.map((choice) => [/** @type {string} */ (choice.action), choice]));
    const moves = offered.has("stand") || (playing && !choices.length);
    for (const choice of choices) this.#button(choice.action, choice.label, choice.key);
    // Surrender has a place only at a table that has offered it among the moves.
    this.#surrenders ||= moves && offered.has("surrender");
    const minor = moves ? ["double", "split", ...(this.#surrenders ? ["surrender"] : [])] : [];
    const question = (!moves && this.prompt.words) || "";
    /** @param {string} action */
    const button = (action) =>
      set(this.#buttons.get(action) ?? this.#button(action), { disabled: !offered.has(action) });
    fill(this.#minor, ...minor.map(button), Boolean(question) && this.#question);
    this.#minor.style.setProperty("--letters", `${minor.map((move) => MOVES[move]).join("").length}`);
    write(this.#question, question);
    fill(this.#major, ...(moves ? ["hit", "stand"] : [...offered.keys()]).map(button));
    fill(this.#controls, this.#minor, this.#major);
  }

  /** @param {string} action */
  #button(action, label = MOVES[action], key = "") {
    const onclick = () => this.choose(this.prompt.choices?.find((choice) => choice.action === action));
    const button = this.#buttons.get(action) ?? el("button", { "data-action": action, onclick });
    this.#buttons.set(action, button);
    fill(button, label, key.length === 1 && el("kbd", { "aria-hidden": true }, key));
    return set(button, { "aria-keyshortcuts": key || null });
  }

  /** @param {Choice | undefined} choice */
  choose(choice) {
    if (choice?.action === "join" && this.#sitting.isConnected) this.#sitting.requestSubmit();
    else if (choice) this.press(() => this.#acts.choose(choice, this.prompt));
  }

  /** Stars a move's button, or none. @param {string} [best] */
  recommend(best) {
    for (const [action, button] of this.#buttons) button.classList.toggle("best", action === best);
  }

  focusName() {
    this.#name.focus();
  }

  get locked() {
    return this.#busy || this.#held || performance.now() < this.#lockedUntil;
  }

  /** Does what a button stands for, unless the press comes too soon to be meant. @param {() => Promise<unknown>} act */
  async press(act) {
    if (this.locked) return;
    this.#busy = true;
    this.#lock(AFTER_PRESS_MS);
    try {
      // A refusal that is still shown was about an earlier press.
      document.querySelector(".toasts p:not(:has(button))")?.remove();
      await act();
    } finally {
      this.#busy = false;
      this.#arm();
    }
  }

  /** @param {number} ms */
  #lock(ms) {
    this.#lockedUntil = Math.max(this.#lockedUntil, performance.now() + ms);
    this.#arm();
  }

  #arm() {
    const { locked } = this;
    set(this.#controls, { "data-locked": locked, "data-held": this.#held });
    // Unlike `disabled`, this leaves the focus where it is.
    for (const button of this.#controls.querySelectorAll("button")) set(button, { "aria-disabled": locked });
    set(this.pills, { "aria-disabled": locked });
    const wait = this.#lockedUntil - performance.now();
    clearTimeout(this.#timer);
    if (wait > 0) this.#timer = setTimeout(() => this.#arm(), wait + 1);
  }
  #timer = 0;
}
