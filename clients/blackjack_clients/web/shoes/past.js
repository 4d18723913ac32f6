// Checks the shoe of a past round: from the table's history, or from what a shared round comes with.

/** @import { Commit, SharedRound } from "protocol" */
/** @import { Verdict } from "./checker.js" */
import { ShoeChecker } from "./checker.js";

const MOST_AT_ONCE = 256;

/**
 * `history` sends that request for the table, and `dealt` is the `seq` of the round's deal.
 * @param {(fields: { after: number, limit: number }) => Promise<{ commits: Commit[], more: boolean }>} history
 * @param {number} dealt
 * @returns {Promise<Verdict | undefined>}
 */
export async function checkShoeOf(history, dealt) {
  /** @type {Map<number, Verdict>} */
  const verdicts = new Map();
  const checker = new ShoeChecker((verdict) => verdicts.set(verdict.shoe, verdict));
  /** Pages start small, since many tables have a new shoe for each round. @type {(after: number, last: number) => AsyncGenerator<Commit>} */
  async function* between(after, last) {
    for (let size = 16, more = true; more && after < last; size = Math.min(2 * size, MOST_AT_ONCE)) {
      const page = await history({ after, limit: Math.min(size, last - after) });
      yield* page.commits;
      after += page.commits.length;
      more = page.more;
    }
  }

  /** @type {Commit[]} */
  let earlier = [];
  /** @param {Commit} commit */
  const startsShoe = (commit) => commit.events.some((event) => event.type === "ShoeCommitted");
  for (let end = dealt - 1, size = 16; end > 0 && !earlier.some(startsShoe); end -= size, size *= 2) {
    const page = [];
    for await (const commit of between(Math.max(end - size, 0), end)) page.push(commit);
    earlier = [...page, ...earlier];
  }
  for await (const first of between(0, 1)) checker.commit({ ...first, events: first.events.slice(0, 1) });
  for (const commit of earlier.slice(earlier.map(startsShoe).lastIndexOf(true))) checker.commit(commit);

  let number = 0;
  for await (const commit of between(dealt - 1, Number.POSITIVE_INFINITY)) {
    for (const event of commit.events) {
      if (event.type === "Dealt") number ||= checker.shoe?.number ?? 0;
      checker.commit({ ...commit, events: [event] });
    }
    if (verdicts.get(number)?.verdict !== "open") break;
  }
  return verdicts.get(number);
}

/** Only the round's own cards are known, and so only they are compared. @param {SharedRound} round */
export function checkShared({ shoe, values, practice, commits }) {
  /** @type {Verdict | undefined} */
  let verdict;
  const checker = new ShoeChecker((told) => (verdict = told));
  checker.snapshot({ seq: 0, state: { rules: values, practice, shoe: { ...shoe, seen: Array(shoe.start) } } });
  for (const commit of commits) checker.commit(commit);
  const { number, secret, stacked = [] } = shoe;
  if (secret) checker.commit({ ...commits[0], events: [{ type: "ShoeRetired", shoe: number, secret, stacked }] });
  return verdict;
}
