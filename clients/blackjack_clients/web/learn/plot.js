// A review's plot: what was won, against what the moves played were worth.

/** @import { Report } from "protocol" */
import { el, svg } from "../dom.js";
import { money, tr } from "../words.js";

const [WIDTH, HEIGHT] = [1000, 400];

/** The drawing stretches to any box, so its labels are text beside it. @param {Report} report */
export function plotNode({ plot }) {
  const amounts = [0, ...plot.flatMap(({ net, worth }) => [net, worth])];
  const [low, high] = [Math.min(...amounts), Math.max(...amounts)];
  /** @param {number} index */
  const x = (index) => Math.round(((index + 1) / plot.length) * WIDTH);
  /** @param {number} cents */
  const y = (cents) => Math.round(((high - cents) / (high - low || 1)) * HEIGHT);
  /** @param {"net" | "worth"} series */
  const path = (series) => `M0 ${y(0)}${plot.map((point, index) => `L${x(index)} ${y(point[series])}`).join("")}`;
  const slips = plot.map(({ net, mistake }, index) => (mistake ? `M${x(index)} ${y(net)}h.1` : "")).join("");
  const [first, { round: last, net, worth }] = [plot[0].round, plot[plot.length - 1]];
  const label = tr("Winnings by round. They end at {net}, against {worth} expected.", {
    net: money(net, true),
    worth: money(worth, true),
  });
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("path", { class: "zero", d: `M0 ${y(0)}H${WIDTH}` }),
    svg("path", { class: "area", d: `${path("net")}V${y(0)}z` }),
    svg("path", { class: "worth", d: path("worth") }),
    svg("path", { class: "net", d: path("net") }),
    slips && svg("path", { class: "slips", d: slips }),
  );
  const ticks = [...new Set([high, low, ...(y(0) > 40 && y(0) < HEIGHT - 40 ? [0] : [])])].map((cents) => {
    const tick = el("span", {}, money(cents, true));
    tick.style.setProperty("--down", `${y(cents) / HEIGHT}`);
    return tick;
  });
  return el(
    "figure",
    "plot",
    el("div", { class: "ticks", "aria-hidden": true }, ...ticks),
    drawing,
    el("div", "rounds", el("bdi", {}, tr("Round {round}", { round: first })), el("span", {}, `${last}`)),
    el(
      "figcaption",
      {},
      el("span", "net", tr("Actual")),
      el("span", "worth", tr("Expected from your moves")),
      el("span", "slips", tr("Mistake")),
    ),
  );
}
