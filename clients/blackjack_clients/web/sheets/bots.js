/** @import { TablePage } from "../table/page.js" */
import { el } from "../dom.js";
import { closeSheets, sheet } from "../sheet.js";
import { tr, trn } from "../words.js";

/** @param {TablePage} page */
export function show(page) {
  const seated = page.latest?.view.hosting?.bots ?? 0;
  const most = Math.min((page.rules?.seats ?? 1) - (page.scene?.view.scene.seats.length ?? 0) + seated, 6);
  const keep = async (/** @type {number} */ count) => {
    closeSheets();
    await page.ask("bots", { count }, { once: true });
  };
  const option = (/** @type {number} */ count) =>
    el(
      "button",
      { class: count === seated && "gold", onclick: () => keep(count) },
      trn("{count} bot", "{count} bots", count),
    );
  sheet(
    tr("Bots for company"),
    el(
      "p",
      "aside",
      most
        ? tr("They bet after you do, and give up their seats to people. With company, your turns have a clock.")
        : tr("Every seat is taken."),
    ),
    el("div", "tiles", ...Array.from({ length: most }, (_, index) => option(index + 1))),
    seated > 0 && el("button", { onclick: () => keep(0) }, tr("Send them away")),
  );
}
