// The lobby: play at once, pick a table, or open one.

/** @import { Listing } from "protocol" */
import { cardNode, stackNode } from "../cards.js";
import { el, fill, icon, set, styled, write } from "../dom.js";
import { Link } from "../link.js";
import { player, root, tabNote } from "../player.js";
import { presetName, tr, trc } from "../words.js";

const PAGE = 12;
const REFRESH_MS = 4000;
const LOCK = "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3";
const GLOBE = "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18";

/** @param {string} path */
const href = (path) => new URL(path, root).href;

export async function show() {
  const link = new Link();
  const setup = import("../sheets/setup.js");
  const list = el("ul", "tables");
  const status = el("p", { class: "aside", role: "status" });
  const more = el("button", { hidden: true }, tr("More tables"));
  let pages = 1;
  /** A row is kept from one refresh to the next, so that it keeps the focus. @type {Map<string, HTMLElement>} */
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
  const learn = async () => (await import("../sheets/guide.js")).begin(link);
  const pickLanguage = async () => (await import("../sheets/language.js")).show();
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
        el("button", { class: "round language", "aria-label": tr("Language"), onclick: pickLanguage }, icon(GLOBE)),
        el(
          "div",
          { class: "fan", "aria-hidden": true },
          stackNode(13500),
          ...["JC", "QD", "KH", "AS"].map(cardNode),
          stackNode(4000),
        ),
        el("h1", {}, trc("the game", "Blackjack")),
        el("p", {}, tr("A table for friends. Play money, and no account.")),
        el("button", { class: "gold", onclick: once(play) }, tr("Play now")),
        el("button", { class: "first-hand", onclick: once(learn) }, tr("Never played? Start here")),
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
  const { state, scene } = await link.request("watch", { table, scenes: true });
  const { seats = [], kicked = [], locked, rules } = state;
  const isMe = (/** @type {{ player: string }} */ { player }) => player === link.welcome?.player;
  const bots = scene?.view.scene.seats.filter((seat) => seat.bot).map((seat) => seat.player) ?? [];
  const people = seats.filter((seat) => seat.heir || !bots.includes(seat.player));
  const room = !kicked.some(isMe) && (seats.some(isMe) || (!locked && people.length !== rules?.seats));
  return room ? table : /** @type {string} */ ((await link.request("create")).table);
}

/** @param {Listing} listing @param {HTMLElement} [node] */
function row(
  { table, seated, rules: { seats = 0 }, preset, stakes, locked },
  node = el("li", {}, el("a", { href: href(`t/${table}`) })),
) {
  const places = Array.from({ length: seats }, (_, seat) => el("i", seat < seated ? "taken" : ""));
  const room = seated === seats ? tr("Full: watch") : tr("{seated} of {seats} seated", { seated, seats });
  fill(
    /** @type {Element} */ (node.firstChild),
    el("span", "about", el("b", {}, table), el("small", {}, `${presetName(preset)} · ${stakes}`)),
    el(
      "span",
      "places",
      el("span", {}, ...places),
      el("small", {}, ...(locked ? [icon(LOCK), tr("Locked: watch")] : [room])),
    ),
  );
  return node;
}
