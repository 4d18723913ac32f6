// The learner's progress in this browser. It is a stored format: see docs/learning.md before changing it.
// The server reads and writes each topic's text. This keeps it, with the mistakes at tables that have yet to go in.

/** @import { DrillReply, Slip } from "protocol" */
/** @import { Link } from "../link.js" */
import { root } from "../player.js";

const PREFIX = `blackjack:${root.pathname}:`;
const SLIPS_A_REQUEST = 12;
const SENDABLE = /^[!-~]{1,6000}$/;

/** A plain object stands in where the browser refuses storage. @type {Record<string, string>} */
let storage = {};
try {
  localStorage.setItem(`${PREFIX}probe`, "");
  localStorage.removeItem(`${PREFIX}probe`);
  storage = localStorage;
} catch {}

/** Each slip has a key of its own, so that two tabs never write over each other. @param {Slip | null | undefined} slip */
export function noteSlip(slip) {
  if (slip) storage[`${PREFIX}slip:${slip.topic}:${slip.fact}`] = `${slip.loss} ${slip.mistake ?? 0}`;
}

/** The costliest first. @param {string} topic */
function slipsOf(topic) {
  const start = `${PREFIX}slip:${topic}:`;
  const keys = Object.keys(storage).filter(
    (key) => key.startsWith(start) && /^[ -~]{1,40}$/.test(key.slice(start.length)),
  );
  const slips = keys.map((key) => {
    const [loss, mistake] = storage[key].split(" ").map(Number);
    return { key, fact: key.slice(start.length), loss: Math.max(loss | 0, 0), mistake: mistake || undefined };
  });
  return slips.sort((one, other) => other.loss - one.loss).slice(0, SLIPS_A_REQUEST);
}

/**
 * Sends a `drill` request with the topic's progress, and keeps what comes back. If another tab has changed the progress
 * meanwhile, the request is sent again on top of that.
 * @param {Link} link
 * @param {{ kind: string, system: string } & Record<string, unknown>} fields
 * @returns {Promise<DrillReply>}
 */
export async function drill(link, fields) {
  const topic = fields.kind === "strategy" ? fields.kind : `${fields.kind} ${fields.system}`;
  const key = `${PREFIX}progress:${topic}`;
  for (;;) {
    const [kept, slips] = [storage[key], slipsOf(topic)];
    const reply = await link.request("drill", {
      ...fields,
      day: new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10),
      progress: kept && (SENDABLE.test(kept) ? kept : "?"),
      slips: slips.map(({ key, ...slip }) => ({ topic, ...slip })),
    });
    if (storage[key] !== kept) continue;
    if (reply.set_aside) storage[`${key}:aside:${Date.now()}`] = kept;
    storage[key] = reply.progress;
    for (const slip of slips) delete storage[slip.key];
    return reply;
  }
}
