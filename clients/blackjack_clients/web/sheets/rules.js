/** @import { TablePage } from "../table/page.js" */
import { el } from "../dom.js";
import { sheet } from "../sheet.js";
import { presetName, tr } from "../words.js";

const KEYS = {
  "enter ↑ ↓": tr("Bet, or step through the chips. A digit starts an amount."),
  "h s d p r": tr("Hit, stand, double, split, surrender"),
  "y n": tr("Take or decline insurance"),
  "1 2 3 4 5": tr("Decide ahead, while you wait for your turn"),
  "c f": tr("Chat and the feed"),
  "t i m": tr("Standings, the invite, the menu"),
  "j w": tr("Take a seat, or get up and watch"),
  "x a": tr("A new shoe; animation on or off"),
  "l q": tr("The lobby; leave"),
};

/** @param {TablePage} page */
export function show(page) {
  const { rules } = page;
  const keys = Object.entries(KEYS).flatMap(([keys, does]) => [
    el("dt", {}, ...keys.split(" ").map((key) => el("kbd", {}, key))),
    el("dd", {}, does),
  ]);
  sheet(
    tr("Rules: {preset}", { preset: presetName(rules?.preset) }),
    el("p", {}, rules?.aim),
    el("ul", "points", ...(rules?.lines ?? []).map((line) => el("li", {}, line))),
    el(
      "details",
      {},
      el("summary", {}, tr("The moves")),
      el("ul", "points", ...Object.values(rules?.moves ?? {}).map((line) => el("li", {}, line))),
    ),
    Boolean(rules?.side_bets?.length) && el("button", { onclick: () => page.open("side-bets") }, tr("Side bets")),
    el(
      "details",
      { open: matchMedia("(hover: hover)").matches },
      el("summary", {}, tr("Keys")),
      el("dl", "keys", ...keys),
    ),
  );
}
