// The host's mark on the table: their button, a way out of a pause, the rules that are coming, and the end of the night.

/** @import { SentScene } from "protocol" */
/** @import { TablePage } from "./page.js" */
import { CROWN } from "../cards.js";
import { el, fill, icon, write } from "../dom.js";
import { tempo } from "../player.js";
import { tr } from "../words.js";

const RESULT_IN_VIEW_MS = 2000;

/** @param {TablePage} page */
export function hosting(page) {
  const crown = el(
    "button",
    { class: "round", "aria-label": tr("Host's controls"), onclick: () => page.open("host") },
    icon(CROWN),
  );
  const resume = el("button", { class: "gold", onclick: () => page.ask("resume", {}, { once: true }) }, tr("Resume"));
  const results = el("button", { onclick: () => page.open("night") }, tr("Results"));
  const corner = el("div", "corner");
  const coming = el("p");
  page.felt.node.append(corner);
  page.dock.news.append(coming);

  const update = (/** @type {SentScene} */ { view, events = [] }) => {
    if (view.hosting?.host !== page.me) crown.remove();
    else if (!crown.isConnected) page.bar.querySelector("h1")?.after(crown);
    fill(corner, page.controls.some(({ order }) => order?.type === "resume") ? resume : view.closing && results);
    write(coming, view.hosting?.coming ?? "");
    const { closing } = view;
    if (closing && events.includes("NightEnded")) {
      setTimeout(async () => (await import("../sheets/night.js")).show(page, closing), RESULT_IN_VIEW_MS * tempo());
    }
  };
  page.on("scene", update);
  if (page.scene) update(page.scene);
}
