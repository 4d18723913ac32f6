// The verdict on a replayed round's shoe, on a button that explains it.

/** @import { Link } from "../link.js" */
/** @import { Verdict } from "../shoes/checker.js" */
import { el, fill, set } from "../dom.js";
import { sheet } from "../sheet.js";
import { checkShoeOf } from "../shoes/past.js";
import { caveat, verdictIcon, verdictNode } from "../shoes/shown.js";
import { tr } from "../words.js";

const LABELS = { matched: tr("Shoe matched"), mismatch: tr("Shoe mismatch"), open: tr("Shoe not yet revealed") };

export class ShoeButton {
  node = el("button", "check");
  /** @type {Verdict | undefined} */
  #verdict;
  #checks = 0;
  #link;
  #table;

  /** @param {Link} link @param {string} table @param {string} address The table's. */
  constructor(link, table, address) {
    this.#link = link;
    this.#table = table;
    set(this.node, {
      onclick: () => this.#verdict && sheet(tr("Was it fair?"), verdictNode(this.#verdict), ...caveat(address)),
    });
  }

  /** @param {number} dealt The `seq` of the round's deal. */
  async check(dealt) {
    const mine = ++this.#checks;
    this.#show(undefined, tr("Checking the shoe…"));
    /** @param {object} fields */
    const history = async (fields) => {
      if (mine !== this.#checks) throw new Error("Another round is being checked.");
      return this.#link.request("history", { table: this.#table, ...fields });
    };
    const verdict = await checkShoeOf(history, dealt).catch(() => undefined);
    if (mine === this.#checks) this.#show(verdict, tr("Shoe could not be read"));
  }

  /** @param {Verdict | undefined} verdict @param {string} otherwise */
  #show(verdict, otherwise) {
    this.#verdict = verdict;
    set(this.node, { "data-verdict": verdict?.verdict, "aria-disabled": !verdict });
    fill(this.node, ...(verdict ? [verdictIcon(verdict), LABELS[verdict.verdict]] : [otherwise]));
  }
}
