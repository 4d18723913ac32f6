import { el, styled } from "../dom.js";
import { optionField } from "../learn/options.js";
import { choose, setting } from "../player.js";
import { segments, sheet } from "../sheet.js";
import { tr, trc } from "../words.js";

/** @type {(name: string, label: string, options: Record<string, string>) => HTMLElement} */
const row = (name, label, options) => segments(label, options, setting(name), (value) => choose(name, value));

export async function show() {
  await styled("learn/fields.css");
  sheet(
    tr("Settings"),
    row("hints", tr("Hints"), {
      before: tr("Before a move"),
      after: tr("After a mistake"),
      off: trc("setting", "Off"),
    }),
    ...["standard", "count", "system"].map(optionField),
    row("motion", tr("Animation"), {
      auto: tr("As my device"),
      normal: tr("Normal"),
      fast: tr("Fast"),
      off: trc("setting", "Off"),
    }),
    row("deck", tr("Suits"), { two: tr("Two colours"), four: tr("Four colours") }),
    row("sound", tr("Sound"), { on: trc("setting", "On"), off: trc("setting", "Off") }),
    row("keys", tr("Single keys, such as H for Hit"), { on: trc("setting", "On"), off: trc("setting", "Off") }),
    el("p", "aside", tr("This browser remembers them.")),
  );
}
