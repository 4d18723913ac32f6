// Explains each move, in the table's words, until the player has taken a turn that offered it.

/** @import { TablePage } from "./page.js" */
import { el, fill } from "../dom.js";
import { choose, setting, tabNote } from "../player.js";

/** @param {TablePage} page */
export function explainMoves(page) {
  const { dock } = page;
  const lines = el("div");
  const learned = () => (setting("learned") ?? "").split(" ").filter(Boolean);
  /** @type {string[]} */
  let shown = [];
  const update = () => {
    const [words, known] = [page.rules?.moves ?? {}, tabNote("guide") === page.table ? [] : learned()];
    const offered = (dock.prompt.choices ?? dock.prompt.plans ?? []).map(({ action }) => action);
    const due = offered.filter((move) => move in words && !known.includes(move));
    if (`${due}` === `${shown}`) return;
    shown = due;
    fill(lines, ...due.map((move) => el("p", { "data-move": move }, words[move])));
    // They take the place of the aim, which has been there since the player came.
    if (tabNote("guide") === page.table) dock.tips.append(lines);
    else fill(dock.tips, due.length > 0 && lines);
  };
  page.on("prompt", update);
  page.on("move", () => shown.length && choose("learned", [...new Set([...learned(), ...shown])].join(" ")));
  update();
}
