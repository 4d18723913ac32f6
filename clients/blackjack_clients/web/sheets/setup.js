// Opening a table. The server reads the rules and puts them into words.

/** @import { RuleSet } from "protocol" */
/** @import { Link } from "../link.js" */
import { el, fill, set, write } from "../dom.js";
import { root, tabNote } from "../player.js";
import { form, segments, sheet } from "../sheet.js";
import { presetName, sentences, tr } from "../words.js";

/** Goes to a table, meaning to sit down there. A link alone never seats anyone. @param {string} table */
export function goAndSit(table) {
  tabNote("sit", table);
  location.assign(new URL(`t/${table}`, root));
}

/** @param {Link} link @param {string} [table] Its name, if that is settled. */
export function setUp(link, table) {
  let [preset, hidden] = ["classic", false];
  const presets = el("div", "presets");
  const lines = el("ul");
  const remarks = el("p", { role: "status" });
  const own = el("input", {
    placeholder: tr("{shorthand}, or {pairs}", { shorthand: "6D S17 DAS LS", pairs: "vegas decks=2" }),
    maxlength: 1000,
    dir: "ltr",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const name = el("input", {
    "aria-label": tr("Name of the table"),
    placeholder: tr("Name it, if you like"),
    maxlength: 40,
    autocapitalize: "off",
  });

  const secret = el(
    "p",
    "aside",
    tr("It is not listed, and its link cannot be guessed. Anyone who has the link can come."),
  );
  const reach = el("div", {}, name);

  const text = () => own.value.trim() || preset;
  /** @type {() => Promise<RuleSet & { notes?: string[] }>} */
  const read = async () => (await link.request("read_rules", { text: text() })).choices[0];
  const preview = async () => {
    const asked = text();
    const rules = await read().catch((/** @type {Error} */ refusal) => refusal);
    if (asked !== text()) return;
    write(remarks, rules instanceof Error ? rules.message : sentences(...(rules.notes ?? [])));
    fill(lines, ...(rules instanceof Error ? [] : rules.words.lines).map((line) => el("li", {}, line)));
  };
  let typing = 0;
  set(own, {
    oninput: () => {
      // Typed rules stand alone, so no preset may look chosen beside them.
      for (const choice of presets.querySelectorAll("input")) choice.checked = choice.value === text();
      clearTimeout(typing);
      typing = setTimeout(preview, 400);
    },
  });
  link.request("read_rules").then((/** @type {{ choices: RuleSet[] }} */ { choices }) => {
    const names = choices.map(({ words }) => [words.preset, presetName(words.preset)]);
    const pick = (/** @type {string} */ value) => {
      [preset, own.value] = [value, ""];
      preview();
    };
    fill(presets, segments(tr("Rules"), Object.fromEntries(names), preset, pick));
  });
  preview();

  const open = async () => {
    const named = table ?? (hidden ? "" : name.value.trim().replace(/[\s_]+/g, "-"));
    const made = await link.request("create", { table: named || null, private: hidden, rules: (await read()).values });
    goAndSit(made.table);
  };
  const reached = (/** @type {string} */ value) => {
    hidden = value === "private";
    fill(reach, hidden ? secret : name);
  };
  return sheet(
    table ? tr("Open “{table}”", { table }) : tr("Open a table"),
    form(
      open,
      !table && segments(tr("Who can find it"), { public: tr("Public"), private: tr("Private") }, "public", reached),
      !table && reach,
      presets,
      el("label", "field", el("span", {}, tr("Or your own casino's rules")), own),
      el("div", "placard", remarks, lines),
      el("button", "gold pinned", tr("Open the table")),
    ),
  );
}
