// The closing screen: the winner, everyone's funds through the night, and its best and worst hand.

/** @import { Closing, Highlight } from "protocol" */
/** @import { TablePage } from "../table/page.js" */
import { CROWN, cardNode } from "../cards.js";
import { el, icon, styled, svg } from "../dom.js";
import { root } from "../player.js";
import { sheet } from "../sheet.js";
import { money, tr, trc } from "../words.js";
import { ranks } from "./standings.js";

/** A line's colour and dashes, so that neither alone must tell it from the rest. */
const PENS = [
  ["#f0cf7a", ""],
  ["#7cc4ff", "7 4"],
  ["#ff9d93", "1 5"],
  ["#8be3a8", "11 4 1 4"],
  ["#d3a8ff", "3 5"],
  ["#fff", "14 5"],
  ["#ffb066", "1 4 1 9"],
];
const [WIDTH, HEIGHT, LEFT, TOP, FOOT] = [320, 132, 46, 8, 20];

/** @type {(place: number, d: string) => SVGElement} */
const line = (place, d) =>
  svg("path", { class: "trend", d, stroke: PENS[place][0], "stroke-dasharray": PENS[place][1] || null });

/** @param {Closing} closing */
function chart({ places, rounds, low, high }) {
  const [first, last] = [rounds[0], rounds.at(-1) ?? 0];
  const x = (/** @type {number} */ round) => LEFT + ((WIDTH - LEFT - 4) * (round - first)) / (last - first || 1);
  const y = (/** @type {number} */ funds) =>
    TOP + (HEIGHT - TOP - FOOT) * (high > low ? (high - funds) / (high - low) : 0.5);
  const trends = places.slice(0, PENS.length).map(({ trend = [] }, place) => {
    const points = trend.flatMap((funds, at) => (funds === null ? [] : `${x(rounds[at])} ${y(funds)}`));
    return line(place, points.length ? `M${points.join("L")}` : "");
  });
  const level = (/** @type {number} */ funds) => [
    svg("path", { class: "level", d: `M${LEFT} ${y(funds)}H${WIDTH}` }),
    svg("text", { x: LEFT - 5, y: y(funds) + 3, "text-anchor": "end" }, money(funds)),
  ];
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": tr("Funds through the night, between {low} and {high}", { low: money(low), high: money(high) }),
    },
    ...[...new Set([low, high])].flatMap(level),
    svg("text", { x: LEFT, y: HEIGHT - 3 }, trc("noun", "Start")),
    svg("text", { x: WIDTH, y: HEIGHT - 3, "text-anchor": "end" }, tr("Round {round}", { round: last })),
    ...trends.reverse(),
  );
}

/** @param {Highlight} hand */
const highlight = ({ title, words, hands, cards }) =>
  el(
    "div",
    "highlight",
    el("h3", {}, title),
    el("div", { class: "cards", "aria-hidden": true }, ...cards.map((card) => el("span", "slot", cardNode(card)))),
    el("p", {}, words),
    el("p", "aside", hands),
  );

/** @param {TablePage} page */
export async function show(page, closing = page.scene?.view.closing) {
  if (!closing) return;
  await styled("sheets/night.css");
  const pen = (/** @type {number} */ place) =>
    place < PENS.length &&
    svg("svg", { class: "pen", viewBox: "0 0 24 6", "aria-hidden": true }, line(place, "M1 3h22"));
  sheet(
    tr("The night is over"),
    el("div", "winner", icon(CROWN), el("p", {}, closing.title), el("small", {}, closing.subtitle)),
    closing.rounds.length > 1 && chart(closing),
    closing.places.length > 0 && ranks(closing.places, page.me, pen),
    el("div", "row", ...closing.highlights.map(highlight)),
    closing.places.some(({ player }) => player === page.me) &&
      el("a", { class: "button", href: new URL(`t/${page.table}/review`, root).href }, tr("Your review")),
    el("p", "aside", tr("Everyone keeps their funds, and the next deal starts a new night.")),
  );
}
