// The host's mark on the table: their button, a way out of a pause, and the end of the night.

/** @import { SentScene } from "protocol" */
/** @import { TablePage } from "./page.js" */
import { el, fill, icon } from "../dom.js";
import { tempo } from "../player.js";

export const CROWN = "M4 18 3 7l5.5 4L12 5l3.5 6L21 7l-1 11z";
const RESULT_IN_VIEW_MS = 2000;

/** @param {TablePage} page */
export function hosting(page) {
  const crown = el(
    "button",
    { class: "round", "aria-label": "Host's controls", onclick: () => page.open("host") },
    icon(CROWN),
  );
  const resume = el("button", { class: "gold", onclick: () => page.ask("resume", {}, { once: true }) }, "Resume");
  const results = el("button", { onclick: () => page.open("night") }, "Results");
  const corner = el("div", "corner");
  page.felt.node.append(corner);

  const update = (/** @type {SentScene} */ { view, events = [] }) => {
    if (view.hosting?.host !== page.me) crown.remove();
    else if (!crown.isConnected) page.bar.querySelector("h1")?.after(crown);
    fill(corner, page.controls.some(({ order }) => order?.type === "resume") ? resume : view.closing && results);
    const { closing } = view;
    if (closing && events.includes("NightEnded")) {
      setTimeout(async () => (await import("../sheets/night.js")).show(page, closing), RESULT_IN_VIEW_MS * tempo());
    }
  };
  page.on("scene", update);
  if (page.scene) update(page.scene);
}
