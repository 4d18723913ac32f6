import { el } from "./dom.js";

const toasts = el("div", "toasts");

/** Says a sentence for a while, above any open sheet. @param {string} words @param {[string, () => unknown]} [offer] A button. */
export function toast(words, offer) {
  const line = el("p", { role: "alert" }, words, offer && el("button", { class: "gold", onclick: offer[1] }, offer[0]));
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(toasts);
  toasts.replaceChildren(line);
  line.onclick = () => line.remove();
  setTimeout(() => line.remove(), (offer ? 12000 : 2500) + 50 * words.length);
}
