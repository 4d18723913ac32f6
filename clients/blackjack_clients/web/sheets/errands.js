// What the menu and the keys both do. Those that give something up ask first, so that stray typing costs nothing.

/** @import { TablePage } from "../table/page.js" */
import { el } from "../dom.js";
import { player, root, tabNote } from "../player.js";
import { closeSheets, confirmed, form, sheet } from "../sheet.js";
import { toast } from "../toast.js";
import { sentences, tr, trc } from "../words.js";

/** Resolves to whether the player has no seat any more, or soon will not. @param {TablePage} page */
export async function getUp(page, title = tr("Get up and watch?"), yes = tr("Get up")) {
  if (!page.seat) return true;
  const { stake, hands } = page.seat;
  const playing = hands && page.scene?.view.scene.stage === "playing";
  const words = sentences(
    tr("Your funds stay yours at this table."),
    playing ? tr("If you leave now, your hand stands as it is, and is settled with the others.") : "",
    stake && !playing ? tr("A bet that is not dealt yet comes back.") : "",
  );
  if (!(await confirmed(title, words, yes, trc("at the table", "Stay")))) return false;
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

/** @param {TablePage} page */
export function rename(page) {
  const name = el("input", { "aria-label": tr("Your name"), value: player().name, maxlength: 32, dir: "auto" });
  const send = () => {
    page.rename(name.value.trim());
    closeSheets();
  };
  sheet(tr("Your name"), form(send, name, el("button", "gold", tr("Use this name"))));
}
