/** @import { TablePage } from "../table/page.js" */

import { CROWN } from "../cards.js";
import { el, icon } from "../dom.js";
import { root } from "../player.js";
import { closeSheets, sheet } from "../sheet.js";
import { tr } from "../words.js";
import { getUp, leave, rename, reshuffle } from "./errands.js";

const ICONS = {
  standings: "M3 20v-8h6M9 20V5h6v15M15 9h6v11H3",
  rules: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  bots: "M5 8h14v11H5zM12 8V4M9 12v2M15 12v2M2 12v3M22 12v3",
  replay: "M4 12a8 8 0 1 0 3-6L4 9M4 4v5h5M11 9v6l5-3z",
  review: "M4 4v16h16M8 15l4-5 3 3 5-7",
  shoe: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  shoes: "M12 3l8 3c0 8-3 13-8 15-5-2-8-7-8-15zM8.5 11.5l2.5 2.5 4.5-5",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 4v6h4V4zM7 14v6h4v-6z",
  language: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  host: CROWN,
  name: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  device: "M7 3h10v18H7zM11 18h2",
  watch: "M2 12c5-8 15-8 20 0-5 8-15 8-20 0M15 12a3 3 0 1 1-6 0 3 3 0 0 1 6 0",
  leave: "M10 4H4v16h6M9 12h12M17 8l4 4-4 4",
};

/** @param {TablePage} page */
export function show(page) {
  /** @type {(name: keyof typeof ICONS, words: string, onclick?: () => unknown) => HTMLElement} */
  const tile = (name, words, onclick = () => page.open(name)) => el("button", { onclick }, icon(ICONS[name]), words);
  /** @type {(name: keyof typeof ICONS, words: string, path: string) => HTMLElement} */
  const link = (name, words, path) =>
    el("a", { class: "button", href: new URL(`t/${page.table}/${path}`, root).href }, icon(ICONS[name]), words);
  const { round = 0, stage } = page.scene?.view.scene ?? {};
  const finished = stage === "settled" ? round : round - 1;
  const { seat } = page;
  const hosting = page.scene?.view.hosting;
  const takeOver = page.controls.find(({ order }) => order?.type === "hand_over");
  const takeTheCrown = () => {
    closeSheets();
    return page.ask("hand_over", { ...takeOver?.order }, { once: true });
  };
  sheet(
    tr("Menu"),
    hosting?.name &&
      el(
        "p",
        "aside",
        hosting.host === page.me ? tr("You are the host.") : tr("{name} is the host.", { name: hosting.name }),
      ),
    el(
      "div",
      "tiles",
      tile("standings", tr("Standings")),
      tile("rules", tr("Rules and keys")),
      tile("settings", tr("Settings")),
      tile("language", tr("Language")),
      takeOver && tile("host", takeOver.label, takeTheCrown),
      seat && tile("bots", tr("Bots")),
      seat && tile("shoe", tr("New shoe"), () => reshuffle(page)),
      tile("shoes", tr("Is it fair?")),
      finished > 0 && link("replay", tr("Previous round"), `r/${finished}`),
      finished > 0 && link("review", tr("Your review"), "review"),
      seat && !page.lent && tile("name", tr("Your name"), () => rename(page)),
      !page.lent && tile("device", tr("Your player")),
      seat && tile("watch", tr("Get up and watch"), () => getUp(page)),
      tile("leave", tr("Leave"), () => leave(page)),
    ),
  );
}
