// What the menu and the keys both do. Those that give something up ask first, so that stray typing costs nothing.

/** @import { TablePage } from "../table/page.js" */
import { root, tabNote } from "../player.js";
import { closeSheets, confirmed } from "../sheet.js";
import { toast } from "../toast.js";
import { tr, trc } from "../words.js";

/** Resolves to whether the player has no seat any more, or soon will not. @param {TablePage} page */
export async function getUp(page, title = tr("Get up and watch?"), yes = tr("Get up")) {
  if (!page.seat) return true;
  const words = tr(
    "Your funds stay yours at this table. A bet that is not dealt yet comes back, and a hand in play is played out for you.",
  );
  if (!(await confirmed(title, words, yes, trc("at the table", "Stay")))) return false;
  tabNote(`bots ${page.table}`, "");
  await page.ask("leave");
  return true;
}

/** @param {TablePage} page */
export async function leave(page) {
  const played = page.seat;
  if (!(await getUp(page, tr("Leave the table?"), tr("Leave")))) return;
  if (played) tabNote("review", page.table);
  location.assign(root);
}

/** @param {TablePage} page */
export async function toLobby(page) {
  if (
    !page.seat?.stake ||
    (await confirmed(
      tr("Go to the lobby?"),
      tr("You keep your seat, and the round goes on."),
      tr("Go"),
      trc("at the table", "Stay"),
    ))
  )
    location.assign(root);
}

/** @param {TablePage} page */
export async function reshuffle(page) {
  closeSheets();
  await page.ask("reshuffle");
  toast(tr("The next round is dealt from a fresh shoe."));
}
