import { el, styled } from "../dom.js";
import { optionField } from "../learn/options.js";
import { choose, setting } from "../player.js";
import { segments, sheet } from "./sheet.js";

/** @type {(name: string, label: string, options: Record<string, string>) => HTMLElement} */
const row = (name, label, options) => segments(label, options, setting(name), (value) => choose(name, value));

await styled("learn/fields.css");

export function show() {
  sheet(
    "Settings",
    row("hints", "Hints", { before: "Before a move", after: "After a mistake", off: "Off" }),
    ...["standard", "count", "system"].map(optionField),
    row("motion", "Animation", { auto: "As my device", normal: "Normal", fast: "Fast", off: "Off" }),
    row("deck", "Suits", { two: "Two colours", four: "Four colours" }),
    row("sound", "Sound", { on: "On", off: "Off" }),
    row("keys", "Single keys, such as H for Hit", { on: "On", off: "Off" }),
    el("p", "aside", "This browser remembers them."),
  );
}
