// Several spots and side bets, at a table that has them. What the player chooses stays for the next round.

/** @import { Odds, SideOffer } from "protocol" */
/** @import { TablePage } from "./page.js" */
import { el, fill, set, styled, write } from "../dom.js";
import { setting, tabNote } from "../player.js";
import { money, showNumber, tr, trn } from "../words.js";

/** The stakes that taps on a side bet go through. Any other can be typed with the bet. */
const STAKES = [100, 500, 1000, 2500, 10_000];

/** @param {TablePage} page */
export async function start(page) {
  await styled("table/pills.css");
  const { dock, picker } = page;
  const [note, offers] = [`spread ${page.table}`, page.rules?.side_bets ?? []];
  /** @type {{ spots: number, side: Record<string, number | undefined> }} */
  let chosen = JSON.parse(tabNote(note) || '{ "spots": 1, "side": {} }');
  /** @type {Odds | undefined} */
  let odds;
  let askedAt = "";

  /** @param {Partial<typeof chosen>} changes */
  const change = (changes) => {
    chosen = { ...chosen, ...changes };
    tabNote(note, JSON.stringify(chosen));
    picker.changed();
  };
  /** A side bet comes down with the bet that it goes with. */
  const sideBets = (amount = picker.amount) =>
    offers.map((offer) => ({ ...offer, stake: Math.min(chosen.side[offer.name] ?? 0, amount) }));
  const down = (amount = picker.amount) => sideBets(amount).filter(({ stake }) => stake);

  const { read } = picker.spread;
  picker.spread = {
    stake: (amount) => ({
      amount,
      spots: chosen.spots,
      side: Object.fromEntries(down(amount).map(({ name, stake }) => [name, stake])),
    }),
    offer: (amount) => ({ amount, spots: chosen.spots, side: down() }),
    async read(text) {
      const { amount, spots = 1, side } = await read(text);
      if (spots > 1 || side) {
        if (text === picker.field.value.trim()) change({ spots, side: { ...side } });
        return { amount, spots, side };
      }
      // The server shares out `all` or `half` once it knows what else is staked.
      const rest = [`x${chosen.spots}`, ...down(amount).map(({ short, stake }) => `${short} ${stake / 100}`)];
      return chosen.spots > 1 || rest.length > 1 ? read([text, ...rest].join(" ")) : { amount };
    },
  };

  /** @type {(act: () => void) => HTMLElement} */
  const pill = (act) => el("button", { onclick: () => dock.locked || act() });
  const hands = pill(() => change({ spots: (chosen.spots % (dock.prompt.spots ?? 1)) + 1 }));
  const sides = offers.map(({ name }, at) =>
    pill(() => {
      const next = STAKES.find((stake) => stake > sideBets()[at].stake && stake <= picker.amount);
      change({ side: { ...chosen.side, [name]: next } });
    }),
  );
  const about = set(
    pill(() => page.open("side-bets")),
    { class: "about", "aria-label": tr("Side bets") },
    "?",
  );
  const [row, total] = [el("div", "spread"), el("small", { id: "total", "aria-hidden": true })];
  set(picker.place, { "aria-describedby": "total" }, total);

  /** @param {SideOffer & { stake: number }} bet @param {number} at */
  const drawSide = ({ name, label, stake }, at) => {
    const edge = odds?.side_bets[name];
    const shown = edge !== undefined && tr("{number}%", { number: showNumber(100 * edge, 1, true) });
    const figures = [stake > 0 && el("b", {}, money(stake)), shown && el("i", edge > 0 ? "good" : "", shown)];
    fill(sides[at], el("small", {}, label), el("bdi", { dir: "ltr" }, ...(stake || shown ? figures : ["+"])));
    return set(sides[at], { "aria-pressed": `${stake > 0}` });
  };

  const askOdds = async () => {
    const wanted = offers.length && page.rules?.advice && setting("hints") === "before";
    const at = wanted ? `${dock.prompt.number} ${page.scene?.view.shoe_used}` : "";
    if (at === askedAt) return;
    [askedAt, odds] = [at, undefined];
    const reply = at && (await page.ask("advise").catch(() => undefined));
    if (!reply || at !== askedAt) return;
    odds = reply;
    update();
  };

  function update() {
    if (dock.prompt.kind !== "bet") return row.remove();
    askOdds();
    write(hands, trn("{count} hand", "{count} hands", chosen.spots));
    set(hands, { class: "spots", "aria-pressed": `${chosen.spots > 1}` });
    fill(row, Boolean(dock.prompt.spots) && hands, ...sideBets().map(drawSide), offers.length > 0 && about);
    const all = down().reduce((sum, { stake }) => sum + stake, picker.amount * chosen.spots);
    write(total, all > picker.amount ? tr("{amount} in all", { amount: money(all) }) : "");
    if (!row.isConnected) dock.pills.append(row);
  }
  page.on("prompt", update);
  addEventListener("settings", update);
  picker.changed();
}
