// The lobby: play at once, pick a table, or open one.

/** @import { Listing } from "protocol" */
import { cardNode, stackNode } from "../cards.js";
import { el, fill, set, styled, write } from "../dom.js";
import { Link } from "../link.js";
import { player, root, tabNote } from "../player.js";
import { presetName, tr, trc } from "../words.js";

const PAGE = 12;
const REFRESH_MS = 4000;

/** @param {string} path */
const href = (path) => new URL(path, root).href;

export async function show() {
  const link = new Link();
  const setup = import("../sheets/setup.js");
  const list = el("ul", "tables");
  const status = el("p", { class: "aside", role: "status" });
  const more = el("button", { hidden: true }, tr("More tables"));
  let pages = 1;
  /** Rows last, so that a refresh takes nobody's focus. @type {Map<string, HTMLElement>} */
  let rows = new Map();

  const refresh = async () => {
    /** @type {Listing[]} */
    const tables = [];
    let reply = { more: true, next: undefined, tables };
    for (let page = 0; page < pages && reply.more; page++) {
      reply = await link.request("tables", { order: "players", limit: PAGE, after: reply.next });
      tables.push(...reply.tables);
    }
    rows = new Map(tables.map((listing) => [listing.table, row(listing, rows.get(listing.table))]));
    fill(list, ...rows.values());
    more.hidden = !reply.more;
    write(status, tables.length ? "" : tr("No public table is open. Play now opens the first."));
  };
  const poll = async () => {
    if (!document.hidden) await refresh().catch((refusal) => write(status, refusal.message));
    setTimeout(poll, REFRESH_MS);
  };
  set(more, { onclick: () => pages++ && refresh() });
  link.onstatus = () => link.online || write(status, tr("Cannot reach the server. Still trying…"));
  addEventListener("settings", () => link.welcome?.token !== player().token && link.reopen());
  poll();

  const play = async () => (await setup).goAndSit(await tableWithRoom(link));
  const [{ tables: recent = [], name }, played] = [player(), tabNote("review", "")];
  await Promise.all([styled("sheet.css"), styled("lobby/lobby.css")]);
  fill(
    document.body,
    el(
      "main",
      "lobby",
      el(
        "div",
        "hero",
        el(
          "div",
          { class: "fan", "aria-hidden": true },
          stackNode(13500),
          ...["JC", "QD", "KH", "AS"].map(cardNode),
          stackNode(4000),
        ),
        el("h1", {}, tr("Blackjack")),
        el("p", {}, tr("A table for friends. Play money, and no account.")),
        el("button", { class: "gold", onclick: once(play) }, tr("Play now")),
        el(
          "div",
          "row",
          el("button", { onclick: async () => (await setup).setUp(link) }, tr("Open a table")),
          el("a", { class: "button", href: href("train") }, trc("verb", "Train")),
        ),
      ),
      el(
        "div",
        "listed",
        played &&
          el("a", { class: "button", href: href(`t/${played}/review`) }, tr("Your review: how well did you play?")),
        recent.length > 0 && el("h2", {}, tr("Where you have played")),
        recent.length > 0 &&
          el("p", "recent", ...recent.map((table) => el("a", { class: "button", href: href(`t/${table}`) }, table))),
        el("h2", {}, tr("Public tables")),
        list,
        status,
        more,
        !player().telegram &&
          el(
            "button",
            { class: "quiet", onclick: async () => (await import("../sheets/device.js")).show({ link }) },
            name ? tr("Your player: {name}", { name }) : tr("Bring your player from another device"),
          ),
      ),
    ),
  );
}

/** A second tap does nothing while the first is being answered. @param {() => Promise<unknown>} act */
function once(act) {
  /** @type {Promise<unknown> | undefined} */
  let running;
  return () => {
    running ??= act().finally(() => setTimeout(() => (running = undefined), 1000));
  };
}

/** `main`, as in the terminal, or a fresh table if that has no seat for this player. @param {Link} link */
async function tableWithRoom(link) {
  const table = "main";
  await link
    .request("create", { table })
    .catch((refusal) => refusal.code === "table_exists" || Promise.reject(refusal));
  /** @type {import("protocol").Snapshot} */
  const { state } = await link.request("watch", { table });
  const room =
    state.seats?.some((seat) => seat.player === link.welcome?.player) ||
    (!state.locked && state.seats?.length !== state.rules?.seats);
  return room ? table : /** @type {string} */ ((await link.request("create")).table);
}

/** @param {Listing} listing @param {HTMLElement} [node] */
function row(
  { table, seated, rules: { seats = 0 }, preset, stakes },
  node = el("li", {}, el("a", { href: href(`t/${table}`) })),
) {
  const places = Array.from({ length: seats }, (_, seat) => el("i", seat < seated ? "taken" : ""));
  fill(
    /** @type {Element} */ (node.firstChild),
    el("span", "about", el("b", {}, table), el("small", {}, `${presetName(preset)} · ${stakes}`)),
    el(
      "span",
      "places",
      el("span", {}, ...places),
      el("small", {}, seated === seats ? tr("Full: watch") : tr("{seated} of {seats} seated", { seated, seats })),
    ),
  );
  return node;
}
