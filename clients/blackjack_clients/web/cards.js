// Cards and chips. The ranks are strokes and not text, so that a card looks the same on every device.

import { el, svg } from "./dom.js";
import { showNumber, tr, trc } from "./words.js";

/** The host's and the winner's icon. */
export const CROWN = "M4 18 3 7l5.5 4L12 5l3.5 6L21 7l-1 11z";

/** Each suit's pip, around the origin. @type {Record<string, string>} */
const SUITS = {
  S: "M0-11C3-6 9.5-3 9.5 2.5A4.5 4.5 0 0 1 1 4.8q.3 3.7 2.8 5.7h-7.6q2.5-2 2.8-5.7a4.5 4.5 0 0 1-8.5-2.3C-9.5-3-3-6 0-11",
  H: "M0 10.5C-3 5-10 1-10-4.5A5.1 5.1 0 0 1 0-5.8a5.1 5.1 0 0 1 10 1.3C10 1 3 5 0 10.5",
  D: "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11",
  C: "M-3-2a4.9 4.9 0 1 1 6 0 4.9 4.9 0 1 1-2 6.5q.3 4 2.8 6h-7.6q2.5-2 2.8-6A4.9 4.9 0 1 1-3-2",
};

/** @type {Record<string, string>} */
const RANKS = {
  A: "M0 24 8 0l8 24M3 17h10",
  2: "M1 6C1-2 15-2 15 6c0 7-14 9-14 18h14",
  3: "M2 0h12L7 9.5C18 8.5 18 24 8 24q-5 0-7-4",
  4: "M12 24V0L0 17h17",
  5: "M14 0H3L2 11c5-4 13-2 13 5.5C15 25 4 26 1 20",
  6: "M12 0C5 1 1 8 1 17a7 7 0 0 0 14 0 7 7 0 0 0-14 0",
  7: "M1 0h14C10 8 7 15 6 24",
  8: "M8 11A6 5.5 0 0 1 8 0a6 5.5 0 0 1 0 11 7 6.5 0 0 0 0 13 7 6.5 0 0 0 0-13",
  9: "M4 24c7-1 11-8 11-17A7 7 0 0 0 1 7a7 7 0 0 0 14 0",
  T: "M-2 2 .5 0v24M7.5 6a5.5 6 0 0 1 11 0v12a5.5 6 0 0 1-11 0z",
  J: "M13 0v17c0 9-12 9-12 1M7 0h9",
  Q: "M1 7a7 7 0 0 1 14 0v10a7 7 0 0 1-14 0zM8 17l9 8",
  K: "M2 0v24M15 0 2 15M7 10l9 14",
};

/** @type {Record<string, string>} */
const NAMES = {
  A: trc("card", "ace"),
  T: "10",
  J: trc("card", "jack"),
  Q: trc("card", "queen"),
  K: trc("card", "king"),
};

/** Pips as column and row, from the card's centre. Those of a rank are mirrored through the centre. */
const CORNERS = [-1, -3, 1, -3];
/** @type {Record<string, number[]>} */
const PIPS = {
  2: [0, -3],
  3: [0, -3, 0, 0],
  4: CORNERS,
  5: [...CORNERS, 0, 0],
  6: [...CORNERS, -1, 0],
  7: [...CORNERS, -1, 0],
  8: [...CORNERS, -1, -1, 1, -1],
  9: [...CORNERS, -1, -1, 1, -1, 0, 0],
  T: [...CORNERS, -1, -1, 1, -1, 0, -2],
};

/** The upper half of each court figure, back to front, as paint and outline. */
const ROBE = [
  "robe M13 70q2-11 14-14l14-7h24l13 6q8 4 9 15",
  "navy M40 50h26l-6 20H40z",
  "gold M34 52l7-3 4 21h-8zM72 52l-7-3-10 21h8z",
  "dots M22 65h.1M29 61h.1M29 68h.1M74 62h.1M80 66h.1M71 68h.1M50 62h.1M50 68h.1",
];
const FACE = "skin M44 25h18v12q-1 10-9 11-8-1-9-11z";
const EYES = "line M46.5 31q2-1.3 4 0M55.5 31q2-1.3 4 0M48.5 33.5v.7M57.5 33.5v.7M53 34l-1 4.5h2";
/** @type {Record<string, string[]>} */
const COURTS = {
  K: [
    "white M79 52V19l3-6 3 6v33z",
    ...ROBE,
    "gold M75 49h14v4h-5v9h-4v-9h-5z",
    "white M43 25q-6 9-4 17-3 7 5 7h18q8 0 5-7 2-8-4-17z",
    FACE,
    "white M44 37q3 6 9 3 6 3 9-3 2 15-9 21-11-6-9-21z",
    EYES,
    "line M50 44.5h6M50 48l1 4M56 48l-1 4",
    "robe M43 22q10-14 20 0z",
    "gold M42 27l-4-14 9 7 6-9 6 9 9-7-4 14z",
    "jewel M47 24h.1M53 23h.1M59 24h.1",
  ],
  Q: [
    "line M80 58q4-12 1-24M82 47q5-1 6-6",
    "gold M44 23q-8 8-6 17-5 10 2 14h26q7-4 2-14 2-9-6-17z",
    ...ROBE,
    "skin M49 45v5l-6 2q10 11 20 0l-6-2v-5z",
    FACE,
    "gold M43 34q-2-11 10-12 12 1 10 12-7-2-10-8-3 6-10 8z",
    EYES,
    "lips M50.5 42.5q2.5-1.5 5 0-2.5 2.5-5 0",
    "robe M44 24l-3-10 7 4 5-7 5 7 7-4-3 10q-9-3-18 0z",
    "dots M41 13.5h.1M53 11h.1M65 13.5h.1M53 19h.1",
    "robe M78 25c-3-7 9-7 6 0 7-3 7 8 1 6 2 7-10 7-8 0-6 2-6-9 1-6z",
    "dots M81 28h.1",
  ],
  J: [
    "gold M79 60V19l1.5-7 1.5 7v41z",
    "white M82 21q4 0 6-3 3 8 0 16-2-4-6-4z",
    ...ROBE,
    "navy M43 25q-5 10-4 17 2 5 8 3h12q6 2 8-3 1-7-4-17z",
    "white M44 45l-4 7 8-1 5 5 5-5 8 1-4-7z",
    FACE,
    EYES,
    "line M50.5 42.5q3 1.5 5.5-.5",
    "white M57 20q5-11 18-8-4 9-15 11z",
    "robe M42 26q-9-6 1-10 13-5 22 3 3 3-1 7z",
    "gold M42 24h22v4H42z",
  ],
};

/** `ace of spades`, for a screen reader. @param {string | null} card */
export function cardName(card) {
  if (!card) return tr("face-down card");
  const rank = NAMES[card[0]] ?? card[0];
  if (card[1] === "S") return tr("{rank} of spades", { rank });
  if (card[1] === "H") return tr("{rank} of hearts", { rank });
  return card[1] === "D" ? tr("{rank} of diamonds", { rank }) : tr("{rank} of clubs", { rank });
}

/** A card of the protocol, such as `TD`, or for null a card's back. Its width is `--card`. @param {string | null} card */
export function cardNode(card) {
  const node = el("span", { class: `card ${card?.[1] ?? "back"}`, role: "img", "aria-label": cardName(card) });
  if (card) node.append(face(card[0], card[1]));
  return node;
}

/** @type {(rank: string, suit: string) => SVGElement} */
function face(rank, suit) {
  /** @type {(x: number, y: number, scale: number) => SVGElement} */
  const pip = (x, y, scale) => svg("path", { d: SUITS[suit], transform: `translate(${x} ${y})scale(${scale})` });
  /** @type {(half: SVGElement[]) => SVGElement[]} */
  const bothWays = (half) => [
    ...half,
    svg("g", { transform: "rotate(180 50 70)" }, ...half.map((part) => part.cloneNode(true))),
  ];
  const index = () => [
    svg("path", { class: "rank", d: RANKS[rank], transform: "translate(8 9)scale(.88)" }),
    pip(15, 43, 0.76),
  ];
  const whole = svg("g", { class: "whole" });
  const small = svg("g", { class: "small" }, svg("g", { transform: "scale(1.6)" }, ...index()), pip(67, 104, 2.4));
  if (rank in COURTS) {
    const figure = COURTS[rank].map((part) => svg("path", { class: part.split(" ")[0], d: part.replace(/\w+/, "") }));
    const frame = svg("path", { class: "frame", d: "M32 7h61v74H68v52H7V59h25z" });
    whole.append(svg("g", { class: "court" }, frame, ...bothWays(figure)));
  } else if (rank === "A") {
    whole.append(svg("circle", { class: "frame", cx: 50, cy: 71, r: 27 }), pip(50, 70, 1.7));
  } else {
    const places = PIPS[rank].flatMap((x, at, all) => (at % 2 ? [] : [[x, all[at + 1]]]));
    const pips = places.map(([x, y]) => pip(50 + x * 12, 70 + y * 15, rank === "T" || rank === "9" ? 0.88 : 0.98));
    whole.append(...bothWays(pips.filter((_, at) => places[at].some(Boolean))));
    if (+rank % 2) whole.append(pip(50, rank === "7" ? 48 : 70, 0.98));
  }
  whole.append(...bothWays(index()));
  return svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, whole, small);
}

/** Each colour of chip, by the cents that it starts from. */
const CHIPS = /** @type {const} */ ([
  [100000, "amber"],
  [50000, "purple"],
  [10000, "black"],
  [5000, "orange"],
  [2500, "green"],
  [1000, "blue"],
  [500, "red"],
  [0, "ivory"],
]);
const TALLEST_STACK = 7;

/** A chip with its value on it. Its width is `--chip`. @param {number} cents */
export function chipNode(cents) {
  const colour = CHIPS.find(([least]) => cents >= least)?.[1];
  const thousands = cents >= 100000 && cents % 100000 === 0;
  const dollars = showNumber(cents / 100, cents % 100 ? 2 : 0);
  // Translators: Thousands of dollars, on a chip with room for three or four characters.
  const value = thousands ? tr("{thousands}K", { thousands: cents / 100000 }) : dollars;
  return el("span", { class: `chip ${colour}`, "data-value": value, "data-long": value.length > 2 });
}

/** An amount as a stack of chips, to look at only. The largest lies on top. @param {number} cents */
export function stackNode(cents) {
  const stack = el("span", { class: "stack", "aria-hidden": true });
  let left = cents;
  for (const [least] of CHIPS) {
    const value = least || 100;
    for (; left >= value && stack.children.length < TALLEST_STACK; left -= value) stack.prepend(chipNode(value));
  }
  return stack;
}
