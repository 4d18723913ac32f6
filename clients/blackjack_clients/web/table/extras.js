// What stands around the game itself. It starts with the first scene, and loads each further part when it is needed.

/** @import { TablePage } from "./page.js" */
import { el, fill } from "../dom.js";
import { player, remember, setting, tabNote } from "../player.js";
import { toast } from "../toast.js";
import { tr } from "../words.js";
import { stayAwake } from "./awake.js";
import { hosting } from "./hosting.js";
import { keepJournal } from "./journal.js";
import { sound } from "./sound.js";

const RECENT_TABLES = 5;
const MOST_BACKLOG = 200;

/** @param {TablePage} page */
const checkShoes = async (page) => (await import("../sheets/shoes.js")).start(page);

/** @param {TablePage} page */
export function startExtras(page) {
  keepJournal(page);
  sound(page);
  hosting(page);
  stayAwake(page);
  /** Starts a module of this folder at the first scene that needs it. @type {(name: string, needed: () => unknown) => void} */
  const when = (name, needed) => {
    if (needed()) import(`./${name}.js`).then((module) => module.start(page));
    else page.on("scene", () => when(name, needed), { once: true });
  };
  when("playing", () => page.seat?.stake || page.seat?.hands);
  when("spread", () => page.seat && (page.rules?.side_bets?.length || page.dock.prompt.spots));
  if (tabNote("guide") === page.table) when("guide", () => true);
  else if (!setting("learned")) fill(page.dock.tips, el("p", {}, page.rules?.aim));
  const count = () => {
    if ((setting("count") ?? "off") === "off") return;
    removeEventListener("settings", count);
    import("../learn/count.js").then((count) => count.start(page));
  };
  addEventListener("settings", count);
  count();
  // The checker takes the backlog when it comes, so it can wait until there are cards to follow.
  page.on("message", ({ type, events = [] }) => {
    const cards =
      type === "commit" && events.some((/** @type {{ type: string }} */ event) => /^(Dealt|Shoe)/.test(event.type));
    if (page.backlog && (cards || page.backlog.length > MOST_BACKLOG)) checkShoes(page);
  });
  if (page.backlog?.some(({ type }) => type === "bet")) checkShoes(page);
  const room = matchMedia("(min-width: 1100px) and (min-height: 500px)");
  const talkBeside = () => room.matches && import("../sheets/talk.js").then((talk) => talk.beside(page, room));
  room.addEventListener("change", talkBeside);
  talkBeside();

  // By the first deal the link is idle, and the menu then opens at once, even if the link is lost.
  page.on("bet", () => import("../sheets/menu.js"), { once: true });

  let remembered = false;
  const keepUp = () => {
    renew(page);
    if (remembered || !page.seat) return;
    remembered = true;
    remember({ tables: [...new Set([page.table, ...(player().tables ?? [])])].slice(0, RECENT_TABLES) });
  };
  page.on("scene", keepUp);
  keepUp();
  if (!page.lent) noticeNamesake(page);
}

/** An outdated page reloads when that interrupts nothing. @param {TablePage} page */
function renew(page) {
  const version = page.link.welcome?.page;
  if (!version || import.meta.url.includes(`/a/${version}`)) return;
  const busy = page.seat?.stake || page.pacer.behind || document.querySelector("dialog[open], input:focus");
  // Behind a balancer that is half upgraded, a reload may bring the same page again.
  const tried = tabNote("reloaded") === version;
  if (!busy && !tried) {
    tabNote("reloaded", version);
    setTimeout(() => location.reload(), page.scene?.pause ? 2000 : 0);
  } else if (warned !== version) {
    toast(
      tried
        ? tr("This page is out of date. Reload it when you have a moment.")
        : tr("This page is out of date. It will reload by itself after this round."),
    );
  }
  warned = version;
}
let warned = "";

/** A newcomer with the name of someone who has funds here may be that person, on another device.
 * @param {TablePage} page @returns {Promise<void>} */
async function noticeNamesake(page) {
  if (!page.seat) return page.on("scene", () => noticeNamesake(page), { once: true });
  /** @type {{ rows: import("protocol").StandingsRow[] }} */
  const { rows } = await page.ask("standings");
  const earlier = rows.find((row) => row.hands && row.name.toLowerCase() === player().name.toLowerCase());
  if (!earlier || rows.some((row) => row.player === page.me && row.hands)) return;
  const bring = async () => (await import("../sheets/device.js")).show(page, true);
  toast(
    tr("{name} has played here from another device. If that is you, you can bring your funds.", { name: earlier.name }),
    [tr("Bring my funds"), bring],
  );
}
