import { el, set } from "../dom.js";
import { choose, setting } from "../player.js";
import { LANGUAGES } from "../served.js";
import { sheet } from "../sheet.js";
import { reloadIn } from "../start.js";
import { tr } from "../words.js";

/** `Español` for `es`. @param {string} tag */
export function ownName(tag) {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return name[0].toLocaleUpperCase(tag) + name.slice(1);
}

export function show() {
  /** @type {(tag: string, words: string) => HTMLElement} */
  const choice = (tag, words) => {
    const chosen = tag === (setting("lang") ?? "");
    const onclick = () => {
      choose("lang", tag);
      reloadIn(tag);
    };
    return el("button", { class: chosen && "gold", "aria-pressed": `${chosen}`, onclick }, words);
  };
  sheet(
    tr("Language"),
    choice("", tr("As my device")),
    el("div", "languages", ...LANGUAGES.map((tag) => set(choice(tag, ownName(tag)), { lang: tag }))),
  );
}
