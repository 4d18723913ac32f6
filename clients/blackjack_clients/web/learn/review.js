// One player's game at a table, as the server has marked it.

/** @import { Habit, Report, ReviewReply } from "protocol" */
import { el, fill, write } from "../dom.js";
import { Link, Refusal } from "../link.js";
import { root } from "../player.js";
import { settleIn } from "../start.js";
import { money, showNumber, tr } from "../words.js";
import { chooseDrillRules, option, optionField, selectField } from "./options.js";
import { plotNode } from "./plot.js";
import { noteSlip } from "./progress.js";

await settleIn();
const table = location.pathname.slice(root.pathname.length).split("/")[1].toLowerCase();
const tableUrl = new URL(`t/${table}`, root).href;
const link = new Link();
const [content, status] = [el("div", "content"), el("p", { class: "waiting", role: "status" })];
const [players, settings] = [el("div"), el("div", "options")];
const [standard, system] = [optionField("standard"), optionField("system")];
let asked = "";

/** The player to review, or null for one's own. */
const chosen = () => new URLSearchParams(location.search).get("player");

async function load() {
  const fields = {
    table,
    player: chosen(),
    standard: option("standard"),
    system: option("system"),
  };
  const wanted = JSON.stringify(fields);
  if (asked === wanted) return;
  asked = wanted;
  write(status, tr("Going through the hands…"));
  content.ariaBusy = "true";
  try {
    const reply = await link.request("review", fields);
    if (asked === wanted) show(reply);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(content);
    write(status, error.message);
  }
  content.ariaBusy = null;
}

/** @param {ReviewReply} reply */
function show({ report, players: all, rules, partial }) {
  const items = all.map(({ player, name }) =>
    el("option", { value: player, selected: player === report?.player }, name),
  );
  const another = (/** @type {string} */ player) => {
    history.replaceState(null, "", `?player=${encodeURIComponent(player)}`);
    load();
  };
  if (!players.contains(document.activeElement)) {
    fill(
      players,
      all.length > +Boolean(report) &&
        selectField(
          tr("Player"),
          [...(report ? [] : [el("option", { hidden: true }, tr("Choose"))]), ...items],
          another,
        ),
    );
  }
  fill(settings, players, report && standard, report?.standard === "index" && system);
  const none = chosen() ? tr("That player has finished no recent round here.") : tr("You have no rounds here yet.");
  write(status, report ? "" : none);
  if (!report) return fill(content);
  const slips = report.player === link.welcome?.player ? report.habits.flatMap((habit) => habit.slip ?? []) : [];
  const onclick = () => {
    chooseDrillRules(rules);
    slips.forEach(noteSlip);
  };
  const drill = new URL(`train#${slips[0]?.topic.split(" ")[0] ?? "strategy"}`, root).href;
  fill(
    content,
    headline(report),
    partial &&
      el("p", "note", tr("These are the latest rounds only. In a terminal, blackjack review reads the whole log.")),
    plotNode(report),
    parts(report),
    report.habits.length > 0 && el("h2", {}, tr("Mistakes, the costliest first")),
    el(
      "a",
      { class: "button gold", href: drill, onclick },
      slips.length ? tr("Drill these mistakes") : tr("Drill these rules"),
    ),
    ...report.habits.map(habitNode),
  );
}

/** @param {Report} report */
function headline({ name, accuracy, verdict }) {
  const dial = el(
    "p",
    "dial",
    el("b", {}, showNumber(accuracy, accuracy % 1 ? 1 : 0)),
    el("small", {}, " ", tr("accuracy")),
  );
  dial.style.setProperty("--share", `${accuracy}%`);
  return el("div", "headline", dial, el("div", {}, el("h2", {}, name), el("p", {}, verdict)));
}

/** @param {Report} report */
function parts({ parts, net }) {
  const rows = [...parts, { label: tr("Result"), cents: net, words: "" }].map(({ label, cents, words }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, label, el("small", {}, words)),
      el("td", cents > 0 ? "won" : cents < 0 ? "lost" : "", el("bdi", {}, money(cents, true))),
    ),
  );
  return el("table", "parts", el("caption", "unseen", tr("What the result was made of")), el("tbody", {}, ...rows));
}

/** @param {Habit} habit */
function habitNode({ situation, words, reason, instances }) {
  const links = instances.map(({ round, words, move, better }) =>
    el(
      "li",
      {},
      el(
        "a",
        { href: `${tableUrl}/r/${round}#move=${move}&better=${better}` },
        el("b", {}, tr("Round {round}", { round })),
        el("span", {}, words),
      ),
    ),
  );
  return el(
    "article",
    "habit",
    el("h3", {}, situation),
    el("p", {}, words),
    el("p", "note", reason),
    el("ul", {}, ...links),
  );
}

link.onstatus = () => link.online || write(status, tr("Cannot reach the table. Still trying…"));
document.title = tr("Review · {table} · Blackjack", { table });
fill(
  document.body,
  el(
    "header",
    "bar",
    el("a", { class: "home", href: root.href, "aria-label": tr("Lobby") }, "♠\ufe0e"),
    el("h1", {}, el("span", {}, tr("Review")), el("small", {}, tr("Table {table}", { table }))),
    el("a", { class: "button", href: tableUrl }, tr("To the table")),
  ),
  el("main", "review", settings, status, content),
);
addEventListener("settings", load);
load();
