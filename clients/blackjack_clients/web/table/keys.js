// The terminal's keys.

/** @import { TablePage } from "./page.js" */
import { keyOf } from "../dom.js";
import { choose, setting, tempo } from "../player.js";
import { toast } from "../toast.js";
import { tr } from "../words.js";

/** @type {Record<string, string>} */
const SHEETS = { "?": "rules", c: "talk", f: "talk", t: "standings", i: "invite", m: "menu" };
/** @type {Record<string, "getUp" | "leave" | "reshuffle" | "toLobby">} */
const ERRANDS = { w: "getUp", q: "leave", x: "reshuffle", l: "toLobby" };

/** @param {TablePage} page */
export function listen(page) {
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (target === page.picker.field) {
      if (event.key === "Escape") page.dock.node.focus();
      if (stepped(page, event.key)) event.preventDefault();
    } else if (target.matches("input") || setting("keys") === "off" || event.key === "Shift") {
      return;
    } else if (event.key === "Enter" && target.matches("a, button")) {
      if (event.repeat) event.preventDefault();
    } else if (!event.repeat && press(page, keyOf(event))) {
      event.preventDefault();
    }
  });
}

/** Returns whether the key was used up. @type {(page: TablePage, key: string) => unknown} */
function press(page, key) {
  const { dock, picker } = page;
  const { doubt, prompt } = dock;
  const choice = prompt.choices?.find((choice) => choice.key === key);
  if (doubt) {
    // Not the move's own key again, which "haha" would supply.
    page.doubt(undefined);
    if (key === "y") dock.choose(doubt);
    else if (choice && !choice.confirm) dock.choose(choice);
  } else if (choice) {
    if (!choice.confirm) dock.choose(choice);
    else if (!dock.locked) page.doubt(choice);
  } else if (prompt.plans && /^\d$/.test(key)) {
    const plan = /** @type {HTMLElement | null} */ (dock.pills.querySelector(`[aria-keyshortcuts="${key}"]`));
    // A doubtful plan only gets the focus, and so waits for Enter.
    plan?.[plan.dataset.doubtful ? "focus" : "click"]();
  } else if (key in SHEETS) {
    page.open(SHEETS[key]);
  } else if (key in ERRANDS) {
    import("../sheets/errands.js").then(async (errands) => errands[ERRANDS[key]](page));
  } else if (key === "a") {
    choose("motion", tempo() ? "off" : "normal");
    toast(tempo() ? tr("Animation is on.") : tr("Animation is off."));
  } else if (prompt.kind === "bet" && key === "enter") {
    picker.node.requestSubmit();
  } else {
    page.pacer.skip();
    if (prompt.kind === "bet" && /^[\d$]$/.test(key)) picker.field.focus();
    return stepped(page, key);
  }
  return key !== "tab";
}

/** @type {(page: TablePage, key: string) => boolean} */
function stepped({ dock, picker }, key) {
  const way = /** @type {const} */ ({ arrowup: 1, arrowdown: -1 })[key.toLowerCase()];
  if (way && dock.prompt.kind === "bet") picker.step(way);
  return Boolean(way);
}
