// One round, on the same felt, a step at a time in either direction. The address names the round, and `#5` a step.
// A review's link ends in `#move=2&better=hit`: the moment before the round's third move, and the better one.

/** @import { Round } from "./source.js" */
import { el, fill, icon, styled, write } from "../dom.js";
import { Felt } from "../felt.js";
import { Link, Refusal } from "../link.js";
import { root } from "../player.js";
import { copyable, sheet } from "../sheet.js";
import { publicRoot, scannable } from "../sheets/invite.js";
import { tr, trc } from "../words.js";
import { Events } from "./events.js";
import { ShoeButton } from "./shoe.js";
import { isOver, OneRound, TableRounds } from "./source.js";
import { Transport, tool } from "./transport.js";

/** News is gathered for this long, so that a busy table costs few requests. */
const NEWS_MS = 500;
const MOVED = /^(Hit|Stood|Doubled|Split|Surrendered|Insured|Declined)$/;

class ReplayPage {
  #link = new Link();
  #felt = new Felt();
  /** @type {Round | undefined} */
  #replay;
  #round = 0;
  #mistake;
  #newsTimer = 0;
  #addressTimer = 0;
  #transport = new Transport({ step: (step, still) => this.#draw(step, still), round: (round) => this.load(round) });
  #events = new Events((step) => this.#transport.seek(step));
  #panel = el("aside", "events-panel", el("h2", {}, tr("Raw events")), this.#events.node);
  #title = el("span", {}, tr("Replay"));
  #told = el("div", { class: "told", role: "status", tabindex: 0 });
  #away = el("p", { class: "away", role: "status" });
  #main = el("main", "table replay", this.#away);
  #tools = [
    tool("events", tr("Raw events"), () => this.#openEvents(), "round"),
    tool("share", tr("Share this round"), () => this.#share(), "round"),
  ];
  #source;
  #shoe;
  #dock;

  /** @param {string} table @param {string} code @param {number} round */
  constructor(table, code, round) {
    this.#mistake = mistakeInAddress(round);
    this.#source = table ? new TableRounds(this.#link, table) : new OneRound(this.#link, code);
    this.#source.onnews = () => {
      this.#newsTimer ||= setTimeout(() => {
        this.#newsTimer = 0;
        this.load(this.#round);
      }, NEWS_MS);
    };
    this.#shoe = new ShoeButton(this.#link, this.#source);
    this.#transport.scrub.append(this.#shoe.node);
    this.#dock = el(
      "section",
      { class: "dock", "aria-label": tr("Replay controls") },
      this.#told,
      this.#transport.scrub,
      this.#transport.buttons,
    );
    const leave = el(
      "a",
      { class: "round button", href: this.#source.home, "aria-label": table ? tr("Back to the table") : tr("Lobby") },
      icon("M20 12H5M11 5l-7 7 7 7"),
    );
    fill(
      document.body,
      el("header", "bar", leave, el("h1", {}, this.#title, el("small", {}, table)), ...this.#tools),
      this.#main,
    );
    this.#link.onstatus = () => write(this.#away, this.#link.online ? "" : tr("Cannot reach the table. Still trying…"));
    addEventListener("hashchange", () => location.hash.includes("=") || this.#transport.seek(stepInAddress()));
  }

  /** @param {number} round */
  async load(round, step = 0) {
    const again = round === this.#round && this.#replay;
    this.#round = round;
    /** @type {Round | Refusal} */
    const reply = await this.#source.read(round).catch((refusal) => refusal);
    if (round !== this.#round) return;
    const { table } = this.#source;
    for (const button of this.#tools) button.disabled = reply instanceof Refusal;
    if (reply instanceof Refusal) return this.#refused(reply);
    const title = tr("Round {round}", { round: reply.round });
    write(this.#title, table ? tr("Round {round} of {rounds}", { round, rounds: reply.rounds }) : title);
    document.title = table ? tr("Round {round} · {table} · Blackjack", { round, table }) : title;
    // A live table is sent the deal in pieces. Here it is one step.
    const replay = { ...reply, scenes: reply.scenes.filter((scene) => scene.events) };
    this.#replay = replay;
    this.#events.show(replay);
    fill(this.#main, this.#felt.node, this.#dock, this.#panel, this.#away);
    this.#transport.hold(replay, again ? undefined : Math.max(this.#mistakeStep(replay), step));
    if (!again || isOver(replay)) await this.#shoe.check(replay);
  }

  /** The step at which the mistake was about to be made, or -1. @param {Round} replay */
  #mistakeStep({ round, scenes }) {
    const moves = scenes.flatMap(({ events = [] }, step) => events.filter((type) => MOVED.test(type)).map(() => step));
    const made = round === this.#mistake?.round ? moves[this.#mistake.move] : undefined;
    return made === undefined ? -1 : Math.max(made - 1, 0);
  }

  /** @param {Refusal} refusal */
  #refused({ code, message }) {
    this.#replay = undefined;
    const { table, home } = this.#source;
    const gone = !table || code === "no_such_table" || code === "not_allowed";
    const words = table && !this.#round ? tr("Rounds start at 1. Check the link.") : message;
    const way = el("a", { class: "button gold", href: gone ? root.href : home });
    write(way, gone ? tr("Go to the lobby") : tr("Go to the table"));
    fill(this.#main, el("div", "nothing", el("p", { role: "alert" }, words), way));
  }

  /** @param {number} step @param {boolean} still */
  #draw(step, still) {
    if (!this.#replay) return;
    const { round, scenes } = this.#replay;
    const { view, lines } = scenes[step];
    this.#felt.draw(view, { me: this.#link.welcome?.player, still });
    const unfinished = step === scenes.length - 1 && !isOver(this.#replay);
    const mistake = step === this.#mistakeStep(this.#replay) ? this.#mistake : undefined;
    const told = mistake ? [mistake.words] : lines;
    write(this.#told, [...told, ...(unfinished ? [tr("This round is still being played.")] : [])].join("\n"));
    this.#told.classList.toggle("mistake", told !== lines);
    this.#events.mark(step);
    // Safari throws if the address is changed a hundred times in a row, as a dragged slider would.
    clearTimeout(this.#addressTimer);
    const address = this.#source.address(round) + (mistake?.hash ?? (step ? `#${step + 1}` : ""));
    this.#addressTimer = setTimeout(() => history.replaceState(history.state, "", address), 150);
  }

  async #share() {
    if (!this.#replay) return;
    const { round } = this.#replay;
    const path = await this.#source.sharedPath(round);
    const url = new URL(path.slice(1), publicRoot(this.#link));
    sheet(
      tr("Share round {round}", { round }),
      scannable(this.#link, url, tr("The link as a QR code")),
      copyable(tr("Link to this round"), url.href),
      path.startsWith("/r/") && el("p", "aside", tr("It opens this one round, and does not lead to the table.")),
    );
  }

  #openEvents() {
    sheet(tr("Raw events"), this.#events.node).addEventListener("close", () => this.#panel.append(this.#events.node));
    this.#events.mark(this.#transport.step);
  }
}

/** @param {number} round */
function mistakeInAddress(round) {
  const [hash, place, better] = location.hash.match(/^#move=(\d+)&better=(\w+)$/) ?? [];
  const move = new Map([
    ["hit", trc("move", "Hit")],
    ["stand", trc("move", "Stand")],
    ["double", trc("move", "Double")],
    ["split", trc("move", "Split")],
    ["surrender", trc("move", "Surrender")],
    ["insure", trc("move", "Insure")],
    ["decline", trc("move", "Decline")],
  ]).get(better);
  if (hash && move) return { hash, round, move: Number(place), words: tr("The better move here: {move}", { move }) };
}

const stepInAddress = () => Number(location.hash.match(/^#(\d+)$/)?.[1] ?? 1) - 1;

/** @param {string} path `t/TABLE/r/ROUND` or `r/CODE`. */
export async function show(path) {
  await styled("replay/replay.css");
  const [kind, name, , round = 0] = path.split("/");
  const page = kind === "r" ? new ReplayPage("", name, 0) : new ReplayPage(name.toLowerCase(), "", +round);
  await page.load(+round, stepInAddress());
}
