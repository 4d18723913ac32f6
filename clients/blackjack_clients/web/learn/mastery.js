// Progress: the chart by mastery, and the trend. Each stage has a sign and a name, so colour is never needed.

/** @import { Day, Grid, Legend, Mastery } from "protocol" */
import { el } from "../dom.js";
import { percent, sentences, showNumber, tr, trNodes } from "../words.js";

/** @param {Mastery} mastery */
export function masteryNode({ words, grids, legend, days }) {
  const keys = legend.map(({ stage, sign, label, count }) =>
    el(
      "li",
      {},
      el("i", { class: stage, "aria-hidden": true }, sign),
      tr("{stage} {number}", { stage: label, number: showNumber(count) }),
    ),
  );
  return el(
    "div",
    "mastery",
    el("h2", {}, words[0]),
    el("p", {}, sentences(...words.slice(1))),
    days.length > 0 && el("h3", {}, tr("Right answers by day")),
    days.length > 0 && el("ol", "trend", ...days.map(dayNode)),
    el("ul", "legend", ...keys),
    el("div", "grids", ...grids.map((grid) => gridNode(grid, legend))),
  );
}

/** @param {Day} day */
function dayNode({ day, asked, percent: right }) {
  const bar = el("i");
  bar.style.setProperty("--share", `${right}%`);
  const share = el("b", {}, percent(right / 100));
  return el(
    "li",
    {},
    el("span", {}, day),
    bar,
    el("span", {}, ...trNodes("{share} of {total}", { share, total: showNumber(asked) })),
  );
}

/** @param {Grid} grid @param {Legend[]} legend */
function gridNode({ title, heads, rows }, legend) {
  const body = rows.map(({ label, squares }) => {
    const cells = squares.map(({ text, stage }) => {
      const key = legend.find((one) => one.stage === stage);
      return el(
        "td",
        stage,
        text,
        el("sup", { "aria-hidden": true }, key?.sign),
        el("span", "unseen", `, ${key?.label}`),
      );
    });
    return el("tr", {}, el("th", { scope: "row" }, label), ...cells);
  });
  const head = el("tr", {}, ...[title, ...heads].map((text) => el("th", { scope: "col" }, text)));
  return el("table", heads.length > 1 ? "chart" : "list", el("thead", {}, head), el("tbody", {}, ...body));
}
