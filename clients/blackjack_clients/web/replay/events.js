// A round's commits as the log holds them, for debugging. The one that is on the felt is marked.

/** @import { Round } from "./source.js" */
import { el, fill, set } from "../dom.js";
import { toast } from "../toast.js";
import { tr } from "../words.js";

/** JSON on one line, with spaces at which it can wrap. @param {object} value */
const spaced = (value) => JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");

export class Events {
  #list = el("ol", { tabindex: 0, "aria-label": tr("Commits") });
  #json = "";
  node = el("div", "raw", this.#list, el("button", { onclick: () => this.#copy() }, tr("Copy as JSON lines")));
  /** By step. @type {(HTMLElement | undefined)[]} */
  #items = [];
  #seek;

  /** @param {(step: number) => void} seek */
  constructor(seek) {
    this.#seek = seek;
  }

  /** @param {Round} round */
  show({ commits, scenes }) {
    const json = commits.map((commit) => `${JSON.stringify(commit)}\n`).join("");
    if (json === this.#json) return;
    this.#json = json;
    const items = new Map(
      commits.map(({ seq, at, events }) => {
        const onclick = () => this.#seek(scenes.filter((scene) => (scene.seq ?? 0) < seq).length);
        const head = el(
          "button",
          { onclick },
          tr("Commit {number}", { number: seq }),
          el("time", {}, new Date(at).toLocaleTimeString(document.documentElement.lang)),
        );
        const lines = events.map(({ type, ...fields }) => el("p", {}, el("b", {}, type), ` ${spaced(fields)}`));
        return [seq, el("li", {}, head, ...lines)];
      }),
    );
    this.#items = scenes.map((scene) => items.get(scene.seq ?? 0));
    fill(this.#list, ...items.values());
  }

  /** @param {number} step */
  mark(step) {
    const current = this.#items[step];
    for (const item of this.#list.children) set(item, { "aria-current": item === current && "step" });
    current?.scrollIntoView({ block: "nearest" });
  }

  /** A page on plain http has no `navigator.clipboard`. */
  #copy() {
    const field = this.node.appendChild(el("textarea", { class: "unseen", readonly: true }, this.#json));
    field.select();
    toast(
      document.execCommand("copy") ? tr("Copied.") : tr("This browser would not copy it. Use blackjack log --json."),
    );
    field.remove();
    /** @type {HTMLElement} */ (this.node.lastChild).focus();
  }
}
