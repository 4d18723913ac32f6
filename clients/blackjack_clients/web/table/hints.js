// The advisor at the table. The server marks the moves and finds the words, and play never waits for it.

/** @import { Advice } from "protocol" */
/** @import { TablePage } from "./page.js" */
import { el, fill, styled } from "../dom.js";
import { option } from "../learn/options.js";
import { noteSlip } from "../learn/progress.js";
import { toast } from "../link.js";
import { setting } from "../player.js";

/** @param {TablePage} page */
export function coach(page) {
  const { dock } = page;
  let turn = 0;
  /** @type {Promise<Advice | undefined> | undefined} */
  let asked;

  const update = async () => {
    const wanted =
      dock.prompt.kind === "move" && page.rules?.advice && setting("hints") !== "off" ? dock.prompt.number : 0;
    if (wanted !== turn || setting("hints") !== "before") {
      fill(dock.hint);
      dock.recommend();
    }
    if (wanted && wanted !== turn)
      asked = page.ask("advise", { standard: option("standard"), system: option("system") }).catch(() => undefined);
    turn = wanted ?? 0;
    const [advice] = await Promise.all([asked, styled("table/hints.css")]);
    if (!advice || advice.turn !== turn || setting("hints") !== "before" || dock.hint.firstChild) return;
    const label = (/** @type {string} */ move) =>
      dock.prompt.choices?.find((choice) => choice.action === move)?.label ?? move;
    const onclick = () => explain(advice, label);
    fill(
      dock.hint,
      el(
        "button",
        { onclick, "aria-label": "Why this hint?", "aria-describedby": "hint" },
        el("span", { id: "hint" }, el("b", {}, `★ ${label(advice.best)}. `), advice.reason),
      ),
    );
    dock.recommend(advice.best);
  };
  page.on("prompt", update);
  addEventListener("settings", update);
  update();

  page.on("move", async ({ move, turn, taken }) => {
    const [advice] = await Promise.all([asked, taken]).catch(() => []);
    const mark = advice?.turn === turn ? advice?.lesson?.marks[move] : undefined;
    noteSlip(mark?.slip);
    if (!mark?.words || setting("hints") !== "after") return;
    page.note({ text: mark.words });
    if (mark.mistake) toast(mark.words);
  });
}

/** @param {Advice} advice @param {(move: string) => string} label */
async function explain(advice, label) {
  const { sheet } = await import("../sheets/sheet.js");
  const ranked = Object.entries(advice.ev).sort(([, one], [, other]) => other - one);
  const scale = Math.max(1, ...ranked.map(([, value]) => Math.abs(value)));
  const rows = ranked.flatMap(([move, value]) => {
    const bar = el("i", value < 0 ? "down" : "up");
    bar.style.setProperty("--size", `${Math.abs(value) / scale}`);
    return [el("dt", {}, label(move)), el("dd", {}, el("span", {}, bar), `${value < 0 ? "" : "+"}${value.toFixed(3)}`)];
  });
  sheet(
    `${label(advice.best)} is best`,
    el("p", {}, advice.reason),
    advice.lesson?.note && el("p", "aside", advice.lesson.note),
    el("h3", {}, "Expected value per $1 bet"),
    el("dl", "values", ...rows),
  );
}
