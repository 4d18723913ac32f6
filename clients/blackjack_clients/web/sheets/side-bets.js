// What each side bet is and pays and, between rounds, what it is worth for the cards that are left.

/** @import { Odds } from "protocol" */
/** @import { TablePage } from "../table/page.js" */
import { el, styled } from "../dom.js";
import { setting } from "../player.js";
import { sheet } from "../sheet.js";
import { tr } from "../words.js";

/** @param {TablePage} page */
export async function show(page) {
  const advised = page.rules?.advice && setting("hints") !== "off" && page.dock.prompt.kind === "bet";
  /** @type {Odds | undefined} */
  const odds = advised ? await page.ask("advise").catch(() => undefined) : undefined;
  await styled("sheets/side-bets.css");
  sheet(
    tr("Side bets"),
    el("p", "aside", tr("Tap a side bet to raise its stake, up to your bet. Only its best line pays.")),
    ...(page.rules?.side_bets ?? []).map(({ name, label, about, pays }) =>
      el(
        "section",
        "placard side-bet",
        el("h3", {}, label),
        el("div", {}, about),
        ...pays.map((line) => el("small", {}, line)),
        odds?.words?.[name] && el("p", {}, odds.words[name]),
      ),
    ),
  );
}
