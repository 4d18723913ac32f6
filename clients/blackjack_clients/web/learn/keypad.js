// A number pad of our own: a phone's has no minus sign, and would cover the cards.

import { el } from "../dom.js";
import { showNumber, tr, trc } from "../words.js";

/** @param {string} label @param {(text: string) => unknown} answer */
export function keypad(label, answer) {
  const field = el("input", { "aria-label": label, inputmode: "none", autocomplete: "off", maxlength: 8 });
  /** @type {(face: string, edit: (text: string) => string, name?: string) => HTMLElement} */
  const key = (face, edit, name) => {
    const onclick = () => {
      field.value = edit(field.value).slice(0, 8);
    };
    // A tap leaves the focus in the field, where Enter answers.
    return el(
      "button",
      { type: "button", "aria-label": name, onclick, onmousedown: (event) => event.preventDefault() },
      face,
    );
  };
  const point = showNumber(0.5, 1).charAt(1);
  const keys = [
    ...[..."12345"].map((digit) => key(digit, (text) => text + digit)),
    key("⌫", (text) => text.slice(0, -1), tr("Erase")),
    ...[..."67890"].map((digit) => key(digit, (text) => text + digit)),
    key(point, (text) => text + point, trc("decimal", "Point")),
  ];
  const minus = key("−", (text) => (text.startsWith("-") ? text.slice(1) : `-${text}`), tr("Minus"));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) answer(field.value);
  };
  return {
    field,
    node: el("form", { class: "keypad", onsubmit }, ...keys, minus, field, el("button", "gold", trc("verb", "Answer"))),
  };
}
