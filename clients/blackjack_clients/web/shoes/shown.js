// A shoe's verdict as it is shown, at the table and in a replay.

/** @import { Verdict } from "./checker.js" */
import { el, icon, styled, write } from "../dom.js";
import { tr, trNodes } from "../words.js";

styled("shoes/shoes.css");

const MARKS = {
  matched: "M5 13l5 5 9-11",
  mismatch: "M6 6l12 12M18 6 6 18",
  open: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
};

/** @param {Verdict} told */
export const verdictIcon = ({ verdict }) => icon(MARKS[verdict]);

/** @param {Verdict} told */
export function verdictTitle({ verdict, shoe }) {
  if (verdict === "open") return tr("Shoe {shoe}: not yet revealed", { shoe });
  return verdict === "matched" ? tr("Shoe {shoe}: matched", { shoe }) : tr("Shoe {shoe}: mismatch", { shoe });
}

/** @param {Verdict} told */
export function verdictNode(told) {
  /** @type {(name: string, value?: string) => Node[]} */
  const fact = (name, value) => (value ? [el("dt", {}, name), el("dd", {}, value)] : []);
  return el(
    "section",
    { class: "verdict-of-shoe", "data-verdict": told.verdict },
    el("h3", {}, verdictIcon(told), verdictTitle(told)),
    el("p", {}, told.words),
    el("dl", {}, ...fact(tr("Commitment"), told.commitment), ...fact(tr("Secret"), told.secret)),
  );
}

/** How a shoe that is still in use comes to be checked. @param {() => Promise<unknown>} [ask] Asks for a new one. */
export function newShoeOffer(ask) {
  const words = el(
    "p",
    { class: "aside", role: "status" },
    tr("A shoe is revealed when it is replaced, and when everyone has left the table."),
  );
  const onclick = () =>
    ask?.().then(
      () => write(words, tr("The next round is dealt from a fresh shoe.")),
      (refusal) => write(words, refusal.message),
    );
  return el("div", "new-shoe", ask && el("button", { class: "gold", onclick }, tr("Ask for a new shoe")), words);
}

/** @param {string} address A table's or a round's. */
export const caveat = (address) => [
  el(
    "p",
    "aside",
    tr(
      "The server commits to each shoe before anyone bets, and the players' bets help to shuffle it. When the shoe is retired, this page shuffles it again and compares every card.",
    ),
  ),
  el(
    "p",
    "aside",
    ...trNodes("The table's host serves this checker too. For an independent check, run {command}", {
      command: el("code", {}, `blackjack verify ${address}`),
    }),
  ),
];
