// Deciding ahead. Its buttons lie where no move's button ever does, and the moves' place holds only words meanwhile.
// So a late tap on a move plans nothing, and a tap on a plan that comes after the turn has opened plays nothing.

/** @import { Choice } from "protocol" */
/** @import { TablePage } from "./page.js" */
import { el, fill, set, styled, write } from "../dom.js";
import { tr } from "../words.js";

/** A plan's key is its place here, from 1. */
const ORDER = ["hit", "stand", "double", "split", "surrender"];

/** @param {TablePage} page */
export async function offerPlans(page) {
  await styled("table/pills.css");
  const { dock } = page;
  const row = el("div", { class: "plans", role: "group", "aria-label": tr("Decide ahead") });
  const [title, words] = [el("b"), el("span")];
  const caption = el("p", { class: "planning", "aria-live": "polite" }, title, words);
  /** @type {Map<string, HTMLElement>} */
  const pills = new Map();

  /** @param {string} move */
  const toggle = (move) => {
    const { number, planned, plans } = dock.prompt;
    if (plans) dock.press(() => page.ask("plan", { round: number, move: move === planned ? null : move }));
  };
  /** @param {Choice} choice */
  const pill = ({ action, label, confirm }) => {
    const key = `${ORDER.indexOf(action) + 1}`;
    const node =
      pills.get(action) ??
      el(
        "button",
        { "aria-keyshortcuts": key, "aria-label": tr("Plan: {move}", { move: label }), onclick: () => toggle(action) },
        el("span", {}, label),
        el("kbd", { "aria-hidden": true }, key),
      );
    pills.set(action, node);
    return set(node, { "aria-pressed": `${action === dock.prompt.planned}`, "data-doubtful": Boolean(confirm) });
  };

  const update = () => {
    const { plans, planned } = dock.prompt;
    if (!plans) {
      if (row.contains(document.activeElement)) dock.node.focus();
      row.remove();
      return caption.remove();
    }
    const chosen = plans.find(({ action }) => action === planned);
    fill(row, ...plans.map(pill));
    row.style.setProperty("--letters", `${plans.map(({ label }) => label).join("").length}`);
    write(title, chosen ? tr("Plan: {move}", { move: chosen.label }) : tr("Decide ahead"));
    write(
      words,
      chosen
        ? tr("It is played when your turn comes. Tap it again to take it back.")
        : tr("Choose your first move above, or wait for your turn."),
    );
    if (row.isConnected) return;
    dock.pills.append(row);
    dock.node.append(caption);
  };
  page.on("prompt", update);
  update();
}
