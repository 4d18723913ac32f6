// The shoes of a live table: each is checked as it is retired, and a mismatch interrupts.

/** @import { ServerMessage } from "protocol" */
/** @import { Verdict } from "../shoes/checker.js" */
/** @import { TablePage } from "../table/page.js" */
import { el, fill } from "../dom.js";
import { root } from "../player.js";
import { sheet } from "../sheet.js";
import { ShoeChecker } from "../shoes/checker.js";
import { caveat, newShoeOffer, verdictNode, verdictTitle } from "../shoes/shown.js";
import { tr } from "../words.js";

const MOST_SHOWN = 4;

/** The latest few, and every mismatch. @type {Map<number, Verdict>} */
const verdicts = new Map();
const list = el("div", "shoe-list");

/** @param {TablePage} page */
export function start(page) {
  const { backlog } = page;
  if (!backlog) return;
  page.backlog = undefined;
  const checker = new ShoeChecker((told) => {
    const known = verdicts.get(told.shoe);
    if (known?.verdict === "mismatch") return;
    verdicts.set(told.shoe, told);
    for (const { shoe, verdict } of verdicts.values()) {
      // One that was retired while the page was away is never judged here.
      const missed = verdict === "open" && shoe !== told.shoe && told.verdict === "open";
      if (missed || (verdict === "matched" && shoe <= told.shoe - MOST_SHOWN)) verdicts.delete(shoe);
    }
    fill(list, ...[...verdicts.values()].reverse().map(verdictNode));
    if (told.verdict !== "open")
      page.note({ text: tr("{verdict}. {reason}", { verdict: verdictTitle(told), reason: told.words }) });
    if (told.verdict === "mismatch") show(page);
  });
  /** @type {Record<string, (detail: any) => void>} */
  const listeners = {
    message(/** @type {ServerMessage} */ message) {
      if (message.type === "snapshot") checker.snapshot(message);
      else if (message.type === "commit") checker.commit(message);
    },
    bet: ({ entropy, seq }) => checker.bet(entropy, seq),
  };
  for (const { type, detail } of backlog) listeners[type](detail);
  for (const [type, listener] of Object.entries(listeners)) page.on(type, listener);
}

/** @param {TablePage} page */
export function show(page) {
  start(page);
  sheet(
    tr("Is it fair?"),
    list,
    newShoeOffer(() => page.ask("reshuffle")),
    ...caveat(new URL(`t/${page.table}`, root).href),
  );
}
