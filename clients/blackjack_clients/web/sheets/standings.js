/** @import { Place, StandingsRow } from "protocol" */
/** @import { TablePage } from "../table/page.js" */
import { el, fill } from "../dom.js";
import { segments, sheet } from "../sheet.js";
import { money, percent, showNumber, tr, trc, trNodes } from "../words.js";

/** @param {Place[]} places @param {string} me @param {(index: number) => Node | false} [mark] */
export function ranks(places, me, mark) {
  const head = [tr("Player"), trc("share of hands", "Won"), tr("Funds"), tr("Profit")].map((title) =>
    el("th", { scope: "col" }, title),
  );
  const rows = places.map(({ player, place, name, gone, share, hands, funds, net }, index) =>
    el(
      "tr",
      player === me ? "own" : "",
      el(
        "th",
        { scope: "row" },
        el("small", {}, `${place}`),
        mark?.(index),
        el("bdi", {}, name),
        gone && el("small", {}, " ", trc("has left the table", "left")),
      ),
      el(
        "td",
        {},
        el("small", {}, ...trNodes("{share} of {total}", { share: el("b", {}, share), total: showNumber(hands) })),
      ),
      el("td", {}, el("bdi", { dir: "ltr" }, money(funds))),
      el("td", net > 0 ? "up" : net < 0 ? "down" : "", el("bdi", { dir: "ltr" }, money(net, true))),
    ),
  );
  return el("table", "ranks", el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...rows));
}

/** @param {StandingsRow[]} rows @param {boolean} tonight @returns {Place[]} */
function placed(rows, tonight) {
  const places = rows.map((row) => {
    const [net, won, hands] = tonight
      ? [row.tonight, row.won_tonight, row.hands_tonight]
      : [row.profit, row.won, row.hands];
    return {
      player: row.player,
      name: row.label,
      funds: row.funds,
      gone: !row.seated,
      net,
      hands,
      share: percent(won / (hands || 1)),
    };
  });
  const ranked = places.filter((place) => place.hands).sort((one, other) => other.net - one.net);
  return ranked.map((place) => ({ ...place, place: ranked.findIndex((other) => other.net === place.net) + 1 }));
}

/** @param {TablePage} page */
export async function show(page) {
  const { rows, players } = await page.ask("standings");
  const list = el("div");
  const draw = (/** @type {string} */ span) => {
    const places = placed(rows, span === "tonight");
    fill(
      list,
      places.length
        ? ranks(places, page.me)
        : el(
            "p",
            "aside",
            span === "tonight" ? tr("No hand has been played tonight yet.") : tr("No hand has been played here yet."),
          ),
    );
  };
  draw("tonight");
  sheet(
    tr("Standings"),
    segments(tr("Profit, without rebuys"), { tonight: tr("Tonight"), ever: tr("All time") }, "tonight", draw),
    list,
    players > rows.length &&
      el(
        "p",
        "aside",
        tr("These are {shown} of the {all} who have played here.", {
          shown: showNumber(rows.length),
          all: showNumber(players),
        }),
      ),
  );
}
