// Where a replay's rounds come from: a table, or the code of one round that a private table has shared.

/** @import { Commit, SentScene, SharedRound } from "protocol" */
/** @import { Link } from "../link.js" */
/** @import { Verdict } from "../shoes/checker.js" */
import { player, root } from "../player.js";
import { checkShared, checkShoeOf } from "../shoes/past.js";

/** @typedef {{ round: number, first: number, rounds: number, scenes: SentScene[], commits: Commit[] }} Round */

const POLL_MS = 5000;

export class TableRounds {
  /** Called when the rounds or their shoes may have changed. */
  onnews = () => {};
  #link;
  #over = false;

  /** @param {Link} link @param {string} table */
  constructor(link, table) {
    this.#link = link;
    this.table = table;
    this.home = new URL(`t/${table}`, root).href;
    let watched = false;
    link.onopen = async () => {
      await link.request("watch", { table }, { once: true }).catch(() => {});
      if (watched) this.onnews();
      watched = true;
    };
    link.onmessage = (message) => {
      const matters = (/** @type {{ type: string }} */ { type }) => !this.#over || /^(Dealt|ShoeRetired)$/.test(type);
      if (message.type === "closed" || (message.type === "commit" && message.events.some(matters))) this.onnews();
    };
  }

  /** @param {number} round @returns {Promise<Round>} */
  async read(round) {
    const reply = await this.#link.request("replay", { table: this.table, round });
    this.#over = isOver(reply);
    return { ...reply, first: 1 };
  }

  /** @param {number} round */
  address = (round) => `${this.home}/r/${round}`;

  /** @param {number} round */
  async sharedPath(round) {
    return /** @type {string} */ ((await this.#link.request("share", { table: this.table, round })).path);
  }

  /** @param {Round} round @param {() => boolean} wanted Whether to go on, since a long shoe takes many requests. */
  check({ commits }, wanted) {
    /** @param {object} fields */
    const history = async (fields) => {
      if (!wanted()) throw new Error("Another round is being checked.");
      return this.#link.request("history", { table: this.table, ...fields });
    };
    return checkShoeOf(history, commits[0].seq);
  }

  /** @returns {Promise<string | undefined>} */
  tableOf = async () => this.table;
}

export class OneRound {
  onnews = () => {};
  table = "";
  home = root.href;
  #link;
  #code;
  /** @type {SharedRound | undefined} */
  #shared;

  /** @param {Link} link @param {string} code */
  constructor(link, code) {
    this.#link = link;
    this.#code = code;
    setInterval(() => this.#shared && !this.#shared.shoe.secret && !document.hidden && this.onnews(), POLL_MS);
  }

  /** @returns {Promise<Round>} */
  async read() {
    /** @type {SharedRound} */
    const shared = await this.#link.request("read_share", { code: this.#code });
    this.#shared = shared;
    return { ...shared, first: shared.round, rounds: shared.round };
  }

  address = () => new URL(`r/${this.#code}`, root).href;

  sharedPath = async () => `/r/${this.#code}`;

  check = async () => this.#shared && checkShared(this.#shared);

  /** The link does not name the table, but someone who played there has it among their latest.
   * @param {Verdict} verdict */
  async tableOf({ commitment }) {
    for (const table of player().tables ?? []) {
      const snapshot = await this.#link.request("watch", { table }).catch(() => undefined);
      if (snapshot) await this.#link.request("unwatch", { table });
      if (snapshot?.state.shoe?.commitment === commitment) return table;
    }
  }
}

/** @param {Pick<Round, "scenes">} round */
export const isOver = ({ scenes }) => scenes.at(-1)?.view.scene.stage === "settled";
