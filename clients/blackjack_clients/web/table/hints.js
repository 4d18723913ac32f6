// The advisor at the table. The server marks the moves and finds the words, and play never waits for it.

/** @import { Advice, Prompt } from "protocol" */
/** @import { TablePage } from "./page.js" */
import { el, fill, styled } from "../dom.js";
import { chooseDrillRules, option } from "../learn/options.js";
import { noteSlip } from "../learn/progress.js";
import { setting } from "../player.js";
import { showNumber, tr } from "../words.js";

/** @param {TablePage} page */
export function coach(page) {
  const { dock } = page;
  let turn = 0;
  /** @type {Promise<Advice | undefined> | undefined} */
  let asked;
  /** It stays until the next move or bet. @type {HTMLElement | undefined} */
  let correction;
  const correct = (/** @type {HTMLElement | undefined} */ node) => {
    correction = node;
    if (setting("hints") === "after") fill(dock.hint, node);
  };
  page.on("bet", () => correct(undefined));

  const update = async () => {
    const wanted =
      dock.prompt.kind === "move" && page.rules?.advice && setting("hints") !== "off" ? dock.prompt.number : 0;
    if (wanted !== turn || setting("hints") !== "before") {
      fill(dock.hint, setting("hints") === "after" && correction);
      dock.recommend();
    }
    if (wanted && wanted !== turn)
      asked = page.ask("advise", { standard: option("standard"), system: option("system") }).catch(() => undefined);
    turn = wanted ?? 0;
    const [advice] = await Promise.all([asked, styled("table/hints.css")]);
    if (!advice || advice.turn !== turn || setting("hints") !== "before" || dock.hint.firstChild) return;
    const label = labels(dock.prompt);
    // Translators: The best move, before the reason for it.
    const best = tr("★ {move}.", { move: label(advice.best) });
    fill(dock.hint, hint(advice, label, el("b", {}, `${best} `), advice.lesson?.note || advice.reason));
    dock.recommend(advice.best);
  };
  page.on("prompt", update);
  addEventListener("settings", update);
  update();

  page.on("move", async ({ move, turn, taken }) => {
    const label = labels(dock.prompt);
    correct(undefined);
    const [advice] = await Promise.all([asked, taken]).catch(() => []);
    const mark = advice?.turn === turn ? advice?.lesson?.marks[move] : undefined;
    noteSlip(mark?.slip);
    if (mark?.slip && page.ruleValues) chooseDrillRules(page.ruleValues);
    if (!advice || !mark?.words || setting("hints") !== "after") return;
    page.note({ text: mark.words });
    correct(hint(advice, label, mark.mistake && el("b", {}, "✕ "), mark.words));
  });
}

/** @type {(prompt: Prompt) => (move: string) => string} */
const labels =
  ({ choices }) =>
  (move) =>
    choices?.find((choice) => choice.action === move)?.label ?? move;

/** @type {(advice: Advice, label: (move: string) => string, ...words: import("../dom.js").Child[]) => HTMLElement} */
function hint(advice, label, ...words) {
  const attributes = { onclick: () => explain(advice, label), "aria-haspopup": "dialog" };
  return el("button", attributes, el("span", {}, ...words));
}

/** @param {Advice} advice @param {(move: string) => string} label */
async function explain(advice, label) {
  const { sheet } = await import("../sheet.js");
  const ranked = Object.entries(advice.ev).sort(([, one], [, other]) => other - one);
  const scale = Math.max(1, ...ranked.map(([, value]) => Math.abs(value)));
  const rows = ranked.flatMap(([move, value]) => {
    const bar = el("i", value < 0 ? "down" : "up");
    bar.style.setProperty("--size", `${Math.abs(value) / scale}`);
    return [el("dt", {}, label(move)), el("dd", {}, el("span", {}, bar), showNumber(value, 3, true))];
  });
  sheet(
    tr("{move} is best", { move: label(advice.best) }),
    el("p", {}, advice.reason),
    advice.lesson?.note && el("p", "aside", advice.lesson.note),
    el("h3", {}, tr("Expected value per $1 bet")),
    el("dl", "values", ...rows),
  );
}
