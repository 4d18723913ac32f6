// The drills. The server chooses each question and marks it; this page draws them and keeps the progress.

/** @import { DrillReply } from "protocol" */
import { el, fill, icon, set, write } from "../dom.js";
import { Link, Refusal } from "../link.js";
import { root } from "../player.js";
import { settleIn } from "../start.js";
import { toast } from "../toast.js";
import { presetName, tr } from "../words.js";
import { masteryNode } from "./mastery.js";
import { chooseDrillRules, drillRules, option, optionField, selectField } from "./options.js";
import { drill } from "./progress.js";
import { QuestionView } from "./question.js";

const KINDS = { strategy: tr("Strategy"), count: tr("Counting"), index: tr("Index plays") };
const PANELS = {
  progress: [tr("Progress"), "M5 20v-7M12 20V4M19 20V9"],
  options: [
    tr("Options"),
    "M4 7h9M19 7h1M4 17h2M12 17h8M19 7a3 3 0 1 1-6 0 3 3 0 0 1 6 0M12 17a3 3 0 1 1-6 0 3 3 0 0 1 6 0",
  ],
};

await settleIn();
const link = new Link();
const [title, score, content] = [el("span", {}, tr("Drills")), el("small"), el("div", "content")];
const away = el("p", { class: "offline", role: "status" });
const tabs = Object.entries(KINDS).map(([kind, label]) => el("a", { href: `#${kind}` }, label));
const tools = Object.entries(PANELS).map(([name, [label, shape]]) =>
  el(
    "button",
    { class: "round", name, "aria-label": label, onclick: () => open(panel === name ? "" : name) },
    icon(shape),
  ),
);
const view = new QuestionView(async ({ ticket }, given) => {
  const { feedback, question } = await ask({ answer: [ticket, given] });
  if (feedback && question) view.tell(feedback, () => view.ask(question));
});
let panel = "";
/** Counts the changes of screen, so that a late reply is not drawn on another. */
let screen = 0;

const kind = () => Object.keys(KINDS).find((name) => `#${name}` === location.hash) ?? "strategy";

/** @returns {Promise<Partial<DrillReply>>} */
async function ask(fields = {}) {
  const [asked, skill] = [screen, (kind() === "count" && option("skill")) || null];
  const reply = await drill(link, { kind: kind(), system: option("system"), skill, rules: drillRules(), ...fields });
  if (reply.set_aside) toast(reply.set_aside);
  if (asked !== screen) return {};
  write(title, reply.title);
  write(score, reply.score);
  return reply;
}

/** Shows a panel or, with no name, the drill. @param {string} name @returns {Promise<void>} */
async function open(name) {
  panel = name;
  screen++;
  view.stop();
  for (const tab of tabs) set(tab, { "aria-current": tab.hash === `#${kind()}` && "page" });
  for (const tool of tools) tool.ariaPressed = `${tool.name === name}`;
  const back = el("button", { class: "gold return", onclick: () => open("") }, tr("Back to the drill"));
  const waiting = setTimeout(() => fill(content, el("p", "waiting", tr("Working it out…"))), 400);
  try {
    if (name === "options") return fill(content, await options(), back);
    const { question, mastery } = await ask({ mastery: name === "progress" });
    if (mastery) fill(content, masteryNode(mastery), back);
    if (question) {
      fill(content, view.node);
      view.ask(question);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(
      content,
      el("p", "waiting", error.message),
      el("button", { class: "gold return", onclick: () => open("options") }, tr("Change the options")),
    );
  } finally {
    clearTimeout(waiting);
  }
}

async function options() {
  const lines = el("ul", { class: "rules", "aria-live": "polite" });
  const tell = async () => fill(lines, ...((await ask()).rules ?? []).map((line) => el("li", {}, line)));
  /** @param {object} values */
  const take = (values) => {
    chooseDrillRules(values);
    return tell();
  };
  /** @type {{ values: object, words: { preset: string } }[]} */
  const presets = (await link.request("read_rules")).choices;
  const chosen = JSON.stringify(drillRules());
  const items = presets.map(({ values, words }, index) =>
    el(
      "option",
      { value: index, selected: chosen === "{}" ? !index : chosen === JSON.stringify(values) },
      presetName(words.preset),
    ),
  );
  const other = el("option", { value: "", hidden: true }, presetName("custom"));
  const preset = selectField(tr("Rules"), [other, ...items], (index) => take(presets[+index].values));
  const text = el("input", {
    placeholder: "6D S17 DAS LS",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 300,
  });
  const onchange = async () => {
    if (!text.value.trim()) return;
    await take((await link.request("read_rules", { text: text.value })).choices[0].values);
    other.selected = true;
  };
  const typed = el("label", "option", el("span", {}, tr("Or a casino's rules")), set(text, { onchange }));
  tell();
  return el("div", "options", preset, typed, lines, optionField("system"), optionField("skill"), optionField("speed"));
}

link.onstatus = () => write(away, link.online ? "" : tr("Reconnecting… Your progress is kept."));
fill(
  document.body,
  el(
    "header",
    "bar",
    el("a", { class: "home", href: root.href, "aria-label": tr("Lobby") }, "♠\ufe0e"),
    el("h1", {}, title, score),
    ...tools,
  ),
  el("nav", { class: "kinds", "aria-label": tr("Drills") }, ...tabs),
  el("main", "train", away, content),
);
addEventListener("hashchange", () => open(panel === "progress" ? panel : ""));
open("");
