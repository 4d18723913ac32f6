/** @import { TablePage } from "../table/page.js" */
import { el } from "../dom.js";
import { sheet } from "./sheet.js";

const KEYS = {
  "enter ↑ ↓": "Bet, or step through the chips. A digit starts an amount.",
  "h s d p r": "Hit, stand, double, split, surrender",
  "y n": "Take or decline insurance",
  "c f": "Chat and the feed",
  "t i m": "Standings, the invite, the menu",
  "j w": "Take a seat, or get up and watch",
  "x a": "A new shoe; animation on or off",
  "l q": "The lobby; leave",
};

/** @param {TablePage} page */
export function show({ rules }) {
  const keys = Object.entries(KEYS).flatMap(([keys, does]) => [
    el("dt", {}, ...keys.split(" ").map((key) => el("kbd", {}, key))),
    el("dd", {}, does),
  ]);
  sheet(
    `Rules: ${rules?.preset}`,
    el("p", {}, rules?.aim),
    el("ul", "points", ...(rules?.lines ?? []).map((line) => el("li", {}, line))),
    el("details", { open: matchMedia("(hover: hover)").matches }, el("summary", {}, "Keys"), el("dl", "keys", ...keys)),
  );
}
