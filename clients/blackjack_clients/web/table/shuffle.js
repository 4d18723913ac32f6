/** @import { SentScene } from "protocol" */
/** @import { TablePage } from "./page.js" */
import { el } from "../dom.js";
import { option } from "../learn/options.js";
import { tr } from "../words.js";

/** Tells a counter of a shuffle, which comes while the old shoe's cards are still on the felt. @param {TablePage} page */
export function start(page) {
  const told = el("p", {}, tr("New shoe: the count starts again."));
  page.on("scene", (/** @type {SentScene} */ { view, events = [] }) => {
    const lasts = view.shoe_used !== null;
    if (lasts && events.includes("ShoeRetired") && option("count") !== "off") page.dock.news.append(told);
    else if (events.includes("Settled")) told.remove();
  });
  page.on("move", () => told.remove());
}
