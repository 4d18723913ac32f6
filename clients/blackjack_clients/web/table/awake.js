/** @import { TablePage } from "./page.js" */

const QUIET_MS = 5 * 60_000;

/** Keeps the screen on while the player is in the game and the table is not quiet. @param {TablePage} page */
export function stayAwake(page) {
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let held;
  let quiet = 0;
  const release = () => {
    held?.then((lock) => lock?.release());
    held = undefined;
  };
  const update = () => {
    clearTimeout(quiet);
    if (document.hidden || !page.seat || page.seat.sitting_out) return release();
    // Browsers offer it only on https or localhost, and refuse it on a low battery.
    held ??= navigator.wakeLock?.request("screen").catch(() => undefined);
    quiet = setTimeout(release, QUIET_MS);
  };
  page.on("scene", update);
  document.addEventListener("visibilitychange", update);
  update();
}
