// What the menu and the keys both do. Those that give something up ask first, so that stray typing costs nothing.

/** @import { TablePage } from "../table/page.js" */
import { toast } from "../link.js";
import { root, tabNote } from "../player.js";
import { closeSheets, confirmed } from "./sheet.js";

/** Resolves to whether the player has no seat any more, or soon will not. @param {TablePage} page */
export async function getUp(page, title = "Get up and watch?", yes = "Get up") {
  if (!page.seat) return true;
  const words =
    "Your funds stay yours at this table. A bet that is not dealt yet comes back, and a hand in play is played out for you.";
  if (!(await confirmed(title, words, yes, "Stay"))) return false;
  tabNote(`bots ${page.table}`, "");
  await page.ask("leave");
  return true;
}

/** @param {TablePage} page */
export async function leave(page) {
  const played = page.seat && page.link.has("review");
  if (!(await getUp(page, "Leave the table?", "Leave"))) return;
  if (played) tabNote("review", page.table);
  location.assign(root);
}

/** @param {TablePage} page */
export async function toLobby(page) {
  if (
    !page.seat?.stake ||
    (await confirmed("Go to the lobby?", "You keep your seat, and the round goes on.", "Go", "Stay"))
  )
    location.assign(root);
}

/** @param {TablePage} page */
export async function reshuffle(page) {
  closeSheets();
  await page.ask("reshuffle");
  toast("The next round is dealt from a fresh shoe.");
}
