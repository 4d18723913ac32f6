// The page's side of the gettext catalogue. The server puts a translation in place of each message as it serves a
// module, so a message is always a literal in double quotes. Numbers are written as in Python's `text` package.

/** @typedef {Record<string, string | number>} Values */

const language = globalThis.document?.documentElement.lang || "en";

/** @template T @param {string} message @param {Record<string, T>} values */
const woven = (message, values) => message.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? values[part] : part));

/** Within Arabic, each value is isolated, so that cards, signed amounts and Latin names keep their own order.
 * @type {(message: string, values?: Values) => string} */
const filled = (message, values = {}) =>
  woven(message, values)
    .map((part, at) => (at % 2 && /[\u0600-\u06ff]/.test(message) ? `\u2068${part}\u2069` : part))
    .join("");

/** A whole sentence, with a value for each `{placeholder}`. */
export const tr = filled;

/** As `tr`, where a value is a node. It gives the children of an element. */
export const trNodes = /** @type {(message: string, values: Record<string, Node | string>) => (Node | string)[]} */ (
  woven
);

/** For a word that means different things in different places. @type {(context: string, message: string, values?: Values) => string} */
export const trc = (_context, message, values) => filled(message, values);

/** The form that goes with `count`, which `{count}` shows. A translation puts all its forms in place of `one`.
 * @type {(one: string | Record<string, string>, several: string, count: number, values?: Values) => string} */
export const trn = (one, several, count, values) => {
  const forms = typeof one === "string" ? { one, other: several } : one;
  return filled(forms[new Intl.PluralRules(language).select(count)] ?? forms.other, {
    count: showNumber(count),
    ...values,
  });
};

/** Whole sentences in a row, without those that are missing. @param {(string | null | undefined)[]} whole */
export const sentences = (...whole) => whole.filter(Boolean).join(["zh", "ja"].includes(language) ? "" : " ");

/** `Ann, Bob, Cy`, without those that are missing. @param {(string | false | undefined)[]} items */
export const listed = (...items) => items.filter(Boolean).join(trc("between the items of a list", ", "));

/** `1,200`, `4.2` or `+0.154`, with the reader's separators. @param {number} number */
export function showNumber(number, places = 0, signed = false) {
  const style = {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
    numberingSystem: "latn",
    useGrouping: true,
  };
  return (+number.toFixed(places) < 0 ? "-" : signed ? "+" : "") + Math.abs(number).toLocaleString(language, style);
}

/** `46%` for 0.46. @param {number} share */
export const percent = (share) => tr("{number}%", { number: showNumber(100 * share) });

/** `$120`, `$7.50` or `-$10`; with `signed`, a gain is `+$10`. @param {number} cents */
export function money(cents, signed = false) {
  const sign = cents < 0 ? "-" : signed && cents ? "+" : "";
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is a dollar sign and a placeholder.
  return trc("money", "{sign}${number}", { sign, number: showNumber(Math.abs(cents) / 100, cents % 100 ? 2 : 0) });
}

/** A preset's name to read. The name that is typed for it is the same in every language. */
export const presetName = (preset = "") =>
  ({
    classic: trc("rules", "Classic"),
    simple: trc("rules", "Simple"),
    arcade: trc("rules", "Arcade"),
    vegas: trc("rules", "Vegas"),
    european: trc("rules", "European"),
    casino: trc("rules", "Casino"),
    custom: trc("rules", "Custom"),
  })[preset] ?? preset;
