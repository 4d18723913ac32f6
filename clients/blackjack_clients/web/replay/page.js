// One round, on the same felt, a step at a time in either direction. The address names the round, and `#5` a step.

/** @import { Replayed as Replay } from "protocol" */
import { el, fill, icon, styled, write } from "../dom.js";
import { Felt } from "../felt.js";
import { Link, Refusal } from "../link.js";
import { root } from "../player.js";
import { sheet } from "../sheet.js";
import { tr } from "../words.js";
import { Events } from "./events.js";
import { share } from "./share.js";
import { ShoeButton } from "./shoe.js";
import { Transport, tool } from "./transport.js";

await styled("replay/replay.css");

const REFRESH_MS = 3000;

class ReplayPage {
  #link = new Link();
  #felt = new Felt();
  /** @type {Replay | undefined} */
  #replay;
  #round = 0;
  #refreshTimer = 0;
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
    tool("share", tr("Share this round"), () => this.#replay && share(this.#replay, this.#link), "round"),
  ];
  #table;
  #home;
  #shoe;
  #dock;

  /** @param {string} table */
  constructor(table) {
    this.#table = table;
    this.#home = new URL(`t/${table}`, root).href;
    this.#shoe = new ShoeButton(this.#link, table, this.#home);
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
      { class: "round button", href: this.#home, "aria-label": tr("Back to the table") },
      icon("M20 12H5M11 5l-7 7 7 7"),
    );
    fill(
      document.body,
      el("header", "bar", leave, el("h1", {}, this.#title, el("small", "name", table)), ...this.#tools),
      this.#main,
    );
    this.#link.onstatus = () => write(this.#away, this.#link.online ? "" : tr("Cannot reach the table. Still trying…"));
    addEventListener("hashchange", () => this.#transport.seek(stepInAddress()));
  }

  /** A round that is still being played is asked for again until it ends. @param {number} round */
  async load(round, step = 0) {
    clearTimeout(this.#refreshTimer);
    const again = round === this.#round;
    this.#round = round;
    /** @type {Replay | Refusal} */
    const reply = await this.#link.request("replay", { table: this.#table, round }).catch((refusal) => refusal);
    if (round !== this.#round) return;
    write(
      this.#title,
      reply instanceof Refusal
        ? tr("Round {round}", { round })
        : tr("Round {round} of {rounds}", { round, rounds: reply.rounds }),
    );
    document.title = tr("Round {round} · {table} · Blackjack", { round, table: this.#table });
    if (reply instanceof Refusal) return this.#refused(reply);
    // A live table is sent the deal in pieces. Here it is one step.
    const replay = { ...reply, scenes: reply.scenes.filter((scene) => scene.events) };
    this.#replay = replay;
    this.#events.show(replay);
    fill(this.#main, this.#felt.node, this.#dock, this.#panel, this.#away);
    this.#transport.hold(replay, again ? undefined : step);
    if (!isOver(replay)) this.#refreshTimer = setTimeout(() => this.load(round), REFRESH_MS);
    if (!again || isOver(replay)) await this.#shoe.check(replay.commits[0].seq);
  }

  /** @param {Refusal} refusal */
  #refused({ code, message }) {
    this.#replay = undefined;
    for (const button of this.#tools) button.disabled = true;
    const [words, href, label] =
      code === "no_such_table"
        ? [
            tr("There is no table “{table}”. It may have been deleted, or the link may be cut short.", {
              table: this.#table,
            }),
            root.href,
            tr("Go to the lobby"),
          ]
        : [this.#round ? message : tr("Rounds start at 1. Check the link."), this.#home, tr("Go to the table")];
    fill(
      this.#main,
      el("div", "nothing", el("p", { role: "alert" }, words), el("a", { class: "button gold", href }, label)),
    );
  }

  /** @param {number} step @param {boolean} still */
  #draw(step, still) {
    if (!this.#replay) return;
    const { round, scenes } = this.#replay;
    const { view, lines } = scenes[step];
    this.#felt.draw(view, { me: this.#link.welcome?.player, still });
    const unfinished = step === scenes.length - 1 && !isOver(this.#replay);
    write(this.#told, [...lines, ...(unfinished ? [tr("This round is still being played.")] : [])].join("\n"));
    this.#events.mark(step);
    // Safari throws if the address is changed a hundred times in a row, as a dragged slider would.
    clearTimeout(this.#addressTimer);
    const address = `${this.#home}/r/${round}${step ? `#${step + 1}` : ""}`;
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", address), 150);
  }

  #openEvents() {
    sheet(tr("Raw events"), this.#events.node).addEventListener("close", () => this.#panel.append(this.#events.node));
    this.#events.mark(this.#transport.step);
  }
}

/** @param {Replay} replay */
const isOver = ({ scenes }) => scenes.at(-1)?.view.scene.stage === "settled";

const stepInAddress = () => Number(location.hash.match(/^#(\d+)$/)?.[1] ?? 1) - 1;

/** @param {string} table @param {number} round */
export const show = (table, round) => new ReplayPage(table).load(round, stepInAddress());
