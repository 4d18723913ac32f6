// The host's controls, as the server offers them.

import { CROWN } from "../cards.js";
/** @import { Control, Option, Order } from "protocol" */
/** @import { TablePage } from "../table/page.js" */
import { el, icon } from "../dom.js";
import { Refusal } from "../link.js";
import { closeSheets, form, sheet } from "../sheet.js";
import { toast } from "../toast.js";
import { tr, trc } from "../words.js";

/** By each control's key. @type {Record<string, string>} */
const ICONS = {
  p: "M8 5v14M16 5v14",
  s: "M5 5v14l10-7zM19 5v14",
  b: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0M12 3v3M12 18v3M3 12h3M18 12h3",
  c: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M12 7v5l3 3",
  a: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  k: "M14 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0M3 20c1-7 13-7 14 0M17 9l4 4M21 9l-4 4",
  u: "M14 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0M3 20c1-7 13-7 14 0M16 11l2 2 4-4",
  l: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  f: "M5 21V4h14l-3 4 3 4H5",
};

/** For a control that takes any value: what to ask, and the order that the answers make.
 * @type {Record<string, { fields: string[], order: (...numbers: number[]) => Order }>} */
const OTHER_VALUES = {
  stakes: {
    fields: [tr("Smallest, in $"), tr("Largest, in $")],
    order: (least, most) => ({
      type: "set_rules",
      rules: { min_bet: least * 100, max_bet: most * 100, bet_choices: null },
    }),
  },
  clocks: {
    fields: [tr("Seconds a move"), tr("Seconds to bet")],
    order: (turn_seconds, bet_seconds) => ({ type: "set_rules", rules: { turn_seconds, bet_seconds } }),
  },
  finish: { fields: [tr("More rounds")], order: (rounds) => ({ type: "finish", rounds }) },
};

/** @param {TablePage} page */
export function show(page) {
  const skip = page.latest?.view.hosting?.skip;
  const tile = (/** @type {Control} */ control) =>
    el(
      "button",
      { onclick: () => (control.order ? give(page, control.order) : ask(page, control)) },
      icon(ICONS[control.key] ?? CROWN),
      control.label,
    );
  sheet(tr("You are the host"), el("div", "tiles", ...[...page.controls, ...(skip ? [skip] : [])].map(tile)));
}

/** @param {TablePage} page @param {Control} control */
function ask(page, { asks = "", options = [], typed = "" }) {
  const other = OTHER_VALUES[typed];
  const inputs = (other?.fields ?? []).map(() =>
    el("input", { type: "number", inputmode: "numeric", min: 0, required: true }),
  );
  const fields = inputs.map((input, at) => el("label", "field", el("span", {}, other.fields[at]), input));
  sheet(
    asks,
    ...[...options, ...(typed === "kick" ? watchers(page, options) : [])].map(({ label, order }) =>
      el("button", { onclick: () => give(page, order) }, label),
    ),
    other &&
      form(
        () => give(page, other.order(...inputs.map((input) => input.valueAsNumber))),
        el("div", "with-button", ...fields, el("button", "gold", trc("verb", "Set"))),
      ),
  );
}

/** Those who have been heard in chat, and have no seat. @param {TablePage} page @param {Option[]} seated @returns {Option[]} */
function watchers(page, seated) {
  const heard = new Map(page.journal.map(({ player, speaker }) => [player, speaker]));
  for (const player of [undefined, page.me, ...seated.map(({ order }) => order.player ?? "")]) heard.delete(player);
  return [...heard].map(([player, label = ""]) => ({ label, order: { type: "kick", player } }));
}

/** @param {TablePage} page @param {Order} order */
async function give(page, order) {
  if (order.type !== "set_rules") closeSheets();
  try {
    await page.ask(order.type, order, { once: true });
  } catch (error) {
    if (!(order.type === "set_rules" && error instanceof Refusal && error.code === "wrong_phase")) throw error;
    closeSheets();
    toast(tr("A bet is down, so that will take effect after this round."));
    return betweenRounds(page, () => page.ask(order.type, order));
  }
  closeSheets();
}

/** @param {TablePage} page @param {() => unknown} act */
function betweenRounds(page, act) {
  const done = new AbortController();
  const check = (/** @type {import("protocol").ServerMessage} */ message) => {
    const scene = message.type === "scenes" ? message.scenes.at(-1) : message.type === "snapshot" && message.scene;
    if (!scene || scene.view.scene.seats.some((seat) => seat.stake)) return;
    done.abort();
    act();
  };
  page.on("message", check, { signal: done.signal });
}
