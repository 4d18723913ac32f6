// Where a replay stands, and the slider, buttons and keys that move it.

import { el, fill, icon, set, write } from "../dom.js";
import { tr, trc } from "../words.js";

const STEP_MS = 1300;
const ICONS = {
  earlier: "M6 5v14M19 5l-9 7 9 7z",
  back: "M15 5l-7 7 7 7",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
  forward: "M9 5l7 7-7 7",
  later: "M18 5v14M5 5l9 7-9 7z",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  events: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
};

/** @type {(name: keyof typeof ICONS, label: string, onclick: () => unknown, kind?: string) => HTMLButtonElement} */
export const tool = (name, label, onclick, kind = "") =>
  el("button", { class: `to-${name} ${kind}`, "aria-label": label, title: label, onclick }, icon(ICONS[name]));

export class Transport {
  step = 0;
  #last = 0;
  #round = 0;
  #first = 0;
  #rounds = 0;
  #playing = 0;
  #show;
  #count = el("span", { class: "steps", "aria-hidden": true });
  /** @type {HTMLInputElement} */
  #slider = el("input", {
    type: "range",
    min: 1,
    "aria-label": trc("noun", "Step"),
    oninput: () => this.seek(this.#slider.valueAsNumber - 1),
  });
  #earlier = tool("earlier", tr("Previous round"), () => this.#turn(-1));
  #back = tool("back", tr("Step back"), () => this.seek(this.step - 1));
  #play = tool("play", trc("replay", "Play"), () => this.#toggle(), "gold");
  #forward = tool("forward", tr("Step forward"), () => this.seek(this.step + 1));
  #later = tool("later", tr("Next round"), () => this.#turn(+1));
  scrub = el("div", "scrub", this.#count, this.#slider);
  buttons = el("div", "row transport", this.#earlier, this.#back, this.#play, this.#forward, this.#later);

  /** @param {{ step: (step: number, still: boolean) => void, round: (round: number) => unknown }} show */
  constructor(show) {
    this.#show = show;
    addEventListener("keydown", (event) => this.#key(event));
  }

  /** Takes a round, or without a `step`, more of the same one.
   * @param {{ round: number, first: number, rounds: number, scenes: unknown[] }} replay @param {number} [step] */
  hold({ round, first, rounds, scenes }, step) {
    [this.#round, this.#first, this.#rounds, this.#last] = [round, first, rounds, scenes.length - 1];
    this.#go(step ?? this.step, step !== undefined);
  }

  /** @param {number} step */
  seek(step) {
    this.#pause();
    this.#go(step, Math.abs(step - this.step) > 1);
  }

  /** @param {number} wanted @param {boolean} still */
  #go(wanted, still) {
    this.step = Math.max(0, Math.min(wanted, this.#last));
    const [place, steps] = [this.step + 1, this.#last + 1];
    write(this.#count, `${place}/${steps}`);
    set(this.#slider, {
      max: steps,
      "aria-valuetext": tr("{place} of {total}", { place, total: steps }),
    }).value = `${place}`;
    // Unlike `disabled`, this leaves the focus where it is.
    set(this.#back, { "aria-disabled": place === 1 });
    set(this.#forward, { "aria-disabled": place === steps });
    set(this.#earlier, { "aria-disabled": this.#round === this.#first });
    set(this.#later, { "aria-disabled": this.#round === this.#rounds });
    this.#show.step(this.step, still);
  }

  /** @param {number} by */
  #turn(by) {
    this.#pause();
    if (this.#round + by >= this.#first && this.#round + by <= this.#rounds) this.#show.round(this.#round + by);
  }

  #toggle() {
    if (this.#playing) return this.#pause();
    const advance = () => {
      this.#go(this.step + 1, false);
      if (this.step === this.#last) this.#pause();
    };
    this.#playing = setInterval(advance, STEP_MS);
    fill(set(this.#play, { "aria-label": trc("replay", "Pause"), title: trc("replay", "Pause") }), icon(ICONS.pause));
    if (this.step === this.#last) this.#go(0, true);
    else advance();
  }

  #pause() {
    clearInterval(this.#playing);
    this.#playing = 0;
    fill(set(this.#play, { "aria-label": trc("replay", "Play"), title: trc("replay", "Play") }), icon(ICONS.play));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const within = (/** @type {string} */ selector) =>
      event.target instanceof Element && event.target.closest(selector);
    const theirs = within("dialog, aside") || (event.key === " " && within("button, a"));
    const act = {
      ArrowLeft: () => this.seek(this.step - 1),
      ArrowRight: () => this.seek(this.step + 1),
      Home: () => this.seek(0),
      End: () => this.seek(this.#last),
      PageUp: () => this.#turn(-1),
      PageDown: () => this.#turn(+1),
      " ": () => this.#toggle(),
    }[event.key];
    if (!act || theirs || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  }
}
