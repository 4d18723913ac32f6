// A shoe's verdict as it is shown, at the table and in a replay.

/** @import { Verdict } from "./checker.js" */
import { el, icon, styled } from "../dom.js";

await styled("shoes/shoes.css");

const MARKS = {
  matched: ["M5 13l5 5 9-11", "matched"],
  mismatch: ["M6 6l12 12M18 6 6 18", "mismatch"],
  open: ["M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3", "not yet revealed"],
};

/** A sign and a few words. @type {(verdict: Verdict, label: string) => (Node | string)[]} */
export function verdictMark({ verdict }, label) {
  const [outline, words] = MARKS[verdict];
  return [icon(outline), `${label} ${words}`];
}

/** @param {Verdict} told */
export function verdictNode(told) {
  /** @type {(name: string, value?: string) => Node[]} */
  const fact = (name, value) => (value ? [el("dt", {}, name), el("dd", {}, value)] : []);
  return el(
    "section",
    { class: "verdict-of-shoe", "data-verdict": told.verdict },
    el("h3", {}, ...verdictMark(told, `Shoe ${told.shoe}:`)),
    el("p", {}, told.words),
    el("dl", {}, ...fact("Commitment", told.commitment), ...fact("Secret", told.secret)),
  );
}

/** @param {string} table The table's address. */
export const caveat = (table) => [
  el(
    "p",
    "aside",
    "The server commits to each shoe before anyone bets, and the players' bets help to shuffle it. When the shoe is retired, this page shuffles it again and compares every card.",
  ),
  el(
    "p",
    "aside",
    "The table's host serves this checker too. For an independent check, run ",
    el("code", {}, `blackjack verify ${table}`),
  ),
];
