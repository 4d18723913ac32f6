// What a learner chooses. The choices are the player's settings, so a table, a review and the drills share them.

import { el } from "../dom.js";
import { choose, setting } from "../player.js";
import { showNumber, tr } from "../words.js";

/** Each option's label, its default, and its words by value. @type {Record<string, [string, string, Record<string, string>]>} */
const OPTIONS = {
  standard: [
    tr("Mark moves against"),
    "chart",
    { chart: tr("The chart"), index: tr("Chart and indices"), exact: tr("Exact play") },
  ],
  system: [
    tr("Counting system"),
    "hi-lo",
    {
      "hi-lo": "Hi-Lo",
      ko: "KO",
      "hi-opt-1": "Hi-Opt I",
      "hi-opt-2": "Hi-Opt II",
      "omega-2": "Omega II",
      zen: "Zen",
      halves: "Halves",
      "red-7": "Red 7",
    },
  ],
  count: [tr("The count"), "off", { off: tr("Hidden"), show: tr("Shown"), ask: tr("Ask now and then") }],
  skill: [
    tr("Counting skill"),
    "",
    {
      "": tr("A mix"),
      values: tr("Card values"),
      running: tr("Running count"),
      decks: tr("Decks left"),
      true: tr("True count"),
    },
  ],
  speed: [
    tr("Cards a second"),
    "1.0",
    Object.fromEntries([0.5, 0.7, 1, 1.5, 2, 3, 4, 6].map((n) => [n.toFixed(1), showNumber(n, n % 1 ? 1 : 0)])),
  ],
};

/** @param {string} name */
export function option(name) {
  const [, usual, words] = OPTIONS[name];
  return Object.keys(words).includes(setting(name)) ? setting(name) : usual;
}

/** @param {string} name */
export function optionField(name) {
  const [label, , words] = OPTIONS[name];
  const items = Object.entries(words).map(([value, text]) =>
    el("option", { value, selected: value === option(name) }, text),
  );
  return selectField(label, items, (value) => choose(name, value));
}

/** @type {(label: string, items: HTMLOptionElement[], chosen: (value: string) => unknown) => HTMLElement} */
export function selectField(label, items, chosen) {
  const select = el("select", { onchange: (event) => chosen(event.target.value) }, ...items);
  return el("label", "option", el("span", {}, label), select);
}

/** The rules that the drills go by, or none for the default. */
export function drillRules() {
  try {
    return { ...JSON.parse(setting("drill rules")) };
  } catch {
    return {};
  }
}

/** @param {object} rules */
export const chooseDrillRules = (rules) => choose("drill rules", JSON.stringify(rules));
