// The host's controls, as the server offers them.

import { CROWN } from "../cards.js";
/** @import { Control, Option, Order } from "protocol" */
/** @import { TablePage } from "../table/page.js" */
import { el, icon, styled } from "../dom.js";
import { closeSheets, form, sheet } from "../sheet.js";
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

/** For a control that takes any value: what to ask, the least answer, and the order that the answers make.
 * @type {Record<string, { fields: string[], least: number, order: (...numbers: number[]) => Order }>} */
const OTHER_VALUES = {
  stakes: {
    fields: [tr("Smallest, in $"), tr("Largest, in $")],
    least: 1,
    order: (least, most) => {
      if (least > most) throw new Error(tr("The largest bet cannot be below the smallest."));
      return { type: "set_rules", rules: { min_bet: least * 100, max_bet: most * 100, bet_choices: null } };
    },
  },
  clocks: {
    fields: [tr("Seconds a move"), tr("Seconds to bet")],
    least: 1,
    order: (turn_seconds, bet_seconds) => ({ type: "set_rules", rules: { turn_seconds, bet_seconds } }),
  },
  finish: { fields: [tr("More rounds")], least: 0, order: (rounds) => ({ type: "finish", rounds }) },
};

/** Reads `5`, `$5`, `5.00` or `1,000`, with any language's separators. @type {(text: string, least: number) => number} */
function wholeNumber(text, least) {
  const found = text.normalize("NFKC").match(/^[\s$]*(\d{1,12}|\d{1,3}(?:[\s,.']\d{3})+)(?:[.,]00?)?[\s$]*$/);
  const number = found ? Number(found[1].replace(/\D/g, "")) : -1;
  if (number < least) throw new Error(tr("Type a whole number, from {least} up.", { least }));
  return number;
}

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
async function ask(page, { asks = "", options = [], typed = "", lock }) {
  await styled("sheets/host.css");
  const other = OTHER_VALUES[typed];
  const inputs = (other?.fields ?? []).map(() => el("input", { inputmode: "numeric", autocomplete: "off" }));
  const fields = inputs.map((input, at) => el("label", "field", el("span", {}, other.fields[at]), input));
  const locking = el("input", { type: "checkbox", checked: true });
  sheet(
    asks,
    lock && el("label", "ticked", locking, lock),
    ...[...options, ...(typed === "kick" ? watchers(page, options) : [])].map(({ label, order }) =>
      el(
        "button",
        { onclick: () => give(page, lock ? { ...order, lock: locking.checked } : order) },
        el("bdi", {}, label),
      ),
    ),
    other &&
      form(
        () => give(page, other.order(...inputs.map((input) => wholeNumber(input.value, other.least)))),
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

/** The rules' forms stay open until the table has agreed, so that a refusal is said in them.
 * @param {TablePage} page @param {Order} order */
async function give(page, order) {
  if (order.type !== "set_rules") closeSheets();
  await page.ask(order.type, order, { once: true });
  // The table's word of the change may have come up over the sheet, and must outlast it.
  document.body.append(...document.querySelectorAll(".toasts"));
  closeSheets();
}
