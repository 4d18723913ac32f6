// The verdict on a replayed round's shoe, on a button that explains it and can have the shoe revealed.

/** @import { Link } from "../link.js" */
/** @import { Verdict } from "../shoes/checker.js" */
/** @import { OneRound, Round, TableRounds } from "./source.js" */
import { el, fill, set } from "../dom.js";
import { sheet } from "../sheet.js";
import { caveat, newShoeOffer, verdictIcon, verdictNode } from "../shoes/shown.js";
import { tr } from "../words.js";

const LABELS = { matched: tr("Shoe matched"), mismatch: tr("Shoe mismatch"), open: tr("Shoe not yet revealed") };

export class ShoeButton {
  node = el("button", { class: "check", onclick: () => this.#explain() });
  #details = el("div");
  #offer = el("div");
  /** @type {Verdict | undefined} */
  #verdict;
  #round = 0;
  #checks = 0;
  #link;
  #source;

  /** @param {Link} link @param {TableRounds | OneRound} source */
  constructor(link, source) {
    this.#link = link;
    this.#source = source;
  }

  /** @param {Round} round */
  async check(round) {
    if (round.round !== this.#round) this.#show(undefined, tr("Checking the shoe…"));
    else if (this.#verdict && this.#verdict.verdict !== "open") return;
    this.#round = round.round;
    const mine = ++this.#checks;
    const latest = () => mine === this.#checks;
    const verdict = await this.#source.check(round, latest).catch(() => undefined);
    if (latest()) this.#show(verdict, tr("Shoe could not be read"));
  }

  /** @param {Verdict | undefined} verdict @param {string} otherwise */
  #show(verdict, otherwise) {
    this.#verdict = verdict;
    set(this.node, { "data-verdict": verdict?.verdict, "aria-disabled": !verdict });
    fill(this.node, ...(verdict ? [verdictIcon(verdict), LABELS[verdict.verdict]] : [otherwise]));
    fill(this.#details, verdict && verdictNode(verdict));
    this.#offer.hidden = verdict?.verdict !== "open";
  }

  async #explain() {
    if (!this.#verdict) return;
    sheet(tr("Was it fair?"), this.#details, this.#offer, ...caveat(this.#source.address(this.#round)));
    if (this.#offer.hidden) return;
    const table = await this.#source.tableOf(this.#verdict);
    fill(this.#offer, newShoeOffer(table ? () => this.#link.request("reshuffle", { table }) : undefined));
  }
}
