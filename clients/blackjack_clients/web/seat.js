// A place at the table: its hands, chips and name plate. Its nodes last, so that cards can be seen to move.

/** @import { ShownHand, ShownSeat, ShownSide } from "protocol" */
import { cardNode, stackNode } from "./cards.js";
import { el, fill, set, styled, write } from "./dom.js";
import { arrive, depart, play, turnOver } from "./motion.js";
import { listed, money, tr, trc } from "./words.js";

/** Where cards and chips come from and go to. `dealt` counts the cards of one drawing, which arrive in turn.
 * @typedef {{ shoe: Element, discards: Element, bank: Element, moving: boolean, later: (() => void)[], dealt: number }} Traffic */

/** The cards in front of one person, in however many hands. */
export class Cards {
  /** @type {{ card: string | null, slot: HTMLElement }[]} */
  #held = [];

  /** A node for each card of each hand. A card that was here keeps its node, even through a split.
   * @param {(string | null)[][]} hands @param {Traffic} traffic */
  lay(hands, traffic) {
    const spare = this.#held;
    /** @type {(card: string | null) => HTMLElement | undefined} */
    const take = (card) => {
      const at = spare.findIndex((held) => held.card === card);
      return at < 0 ? undefined : spare.splice(at, 1)[0].slot;
    };
    const laid = hands.map((cards) =>
      cards.map((card) => {
        const kept = take(card);
        if (kept) return { card, slot: kept };
        const node = cardNode(card);
        const hole = take(null);
        traffic.later.push(() => (hole ? turnOver(node) : arrive(node, traffic.shoe, 60 * traffic.dealt++)));
        return { card, slot: el("span", "slot", node) };
      }),
    );
    if (traffic.moving)
      for (const { slot } of spare) depart(/** @type {HTMLElement} */ (slot.firstChild), traffic.discards);
    this.#held = laid.flat();
    return laid.map((hand) => hand.map(({ slot }) => slot));
  }
}

class Hand {
  cards = el("div", "cards");
  #total = el("span", "total");
  #verdict = el("b", "verdict");
  #chips = el("span", "chips");
  #amount = el("bdi", { dir: "ltr" });
  #cents = 0;
  node = el(
    "div",
    "hand",
    this.cards,
    el("div", "tags", this.#total, el("span", "wager", this.#chips, this.#amount)),
    this.#verdict,
  );

  /** @param {ShownHand} hand @param {{ total: boolean, result: boolean }} brief @param {Element} plate @param {Traffic} traffic */
  draw(hand, brief, plate, traffic) {
    const { bet = 0, net = 0, verdict = "" } = hand;
    const tone = verdict && (net > 0 ? "won" : net < 0 ? "lost" : "even");
    set(this.node, { "data-status": hand.status, "data-tone": tone || null, "data-turn": hand.to_play });
    write(this.#total, brief.total || verdict ? `${hand.points}` : hand.total);
    if (verdict && !this.#verdict.firstChild) {
      traffic.later.push(() => play(this.#verdict, [{ transform: "scale(1.7)", opacity: 0 }, {}]));
    }
    write(this.#verdict, (!brief.result && hand.badge) || verdict);
    write(this.#amount, bet && !verdict ? money(bet) : "");
    this.#stack(bet + net, verdict ? traffic.bank : plate, traffic);
  }

  /** @param {number} cents @param {Element} other Where the difference comes from, or goes. @param {Traffic} traffic */
  #stack(cents, other, traffic) {
    if (cents === this.#cents) return;
    const [old, stack] = [this.#chips.firstChild, stackNode(cents)];
    if (cents > this.#cents)
      traffic.later.push(() => [...stack.children].map((chip, at) => arrive(chip, other, 50 * at)));
    else if (traffic.moving && old instanceof HTMLElement) depart(old, other);
    fill(this.#chips, cents > 0 && stack);
    this.#cents = cents;
  }
}

/** Badges for insurance and side bets: each of one's own, and another player's together.
 * @type {(seat: ShownSeat, hands: ShownHand[], side: ShownSide[], mine: boolean) => HTMLElement[]} */
function otherWagers({ insurance, net = 0 }, hands, side, mine) {
  /** @type {(wagers: { net?: number, stake?: number }[], field?: "net" | "stake") => number} */
  const sum = (wagers, field = "net") => wagers.reduce((sum, wager) => sum + (wager[field] ?? 0), 0);
  /** @type {(made: boolean | undefined, ...words: string[]) => HTMLElement} */
  const badge = (made, ...words) => el("span", { "data-made": `${made}` }, ...words.map((text) => el("bdi", {}, text)));
  const [dealt, settled] = [hands[0]?.cards.length > 1, hands[0]?.verdict];
  const insured = settled ? net - sum(hands) - sum(side) : 0;
  const badges = [];
  if (mine) {
    for (const { label, stake, line, net } of side)
      badges.push(badge(dealt ? Boolean(line) : undefined, line || label, net ? money(net, true) : money(stake)));
  } else if (side.length) {
    const amount = settled ? money(sum(side), true) : money(sum(side, "stake"));
    badges.push(badge(dealt ? side.some(({ line }) => line) : undefined, tr("side bets {amount}", { amount })));
  }
  if (insured) badges.push(badge(insured > 0, tr("insurance {net}", { net: money(insured, true) })));
  else if (insurance) badges.push(badge(undefined, tr("insured for {amount}", { amount: money(insurance) })));
  return badges;
}

export class Seat {
  #cards = new Cards();
  /** @type {Hand[]} */
  #hands = [];
  #row = el("div", "hands");
  #name = el("bdi", "name");
  #funds = el("bdi", { class: "funds", dir: "ltr" });
  #note = el("bdi", "note");
  #sides = el("div", "sides");
  #plate = el("div", "plate", this.#name, this.#funds, this.#note);
  #bubble = el("p", { class: "bubble", dir: "auto", "aria-hidden": true });
  #quiet = 0;
  node = el("div", { class: "seat", role: "group" }, this.#plate, this.#sides, this.#row, this.#bubble);

  /** With no `hands`, a betting circle shows for each of `bets`.
   * @param {ShownSeat} seat
   * @param {{ hands: ShownHand[], bets: number[], side: ShownSide[], mine: boolean }} shown
   * @param {Traffic} traffic */
  draw(seat, { hands, bets, side, mine }, traffic) {
    const { host } = seat;
    const drawn = hands.length ? hands : bets.map((bet) => ({ cards: [], total: "", points: 0, bet }));
    const slots = this.#cards.lay(
      drawn.map((hand) => hand.cards),
      traffic,
    );
    this.#hands = drawn.map((hand, index) => {
      const shown = this.#hands[index] ?? new Hand();
      const crowded = drawn.length > (mine ? 4 : 1);
      shown.draw(hand, { total: crowded || (!mine && hand.total.length > 7), result: crowded }, this.#plate, traffic);
      fill(shown.cards, ...slots[index]);
      return shown;
    });
    fill(this.#row, ...this.#hands.map((hand) => hand.node));
    const others = otherWagers(seat, hands, side, mine);
    fill(this.#sides, ...others);
    if (others.length || bets.length > 1 || hands.length > 4) styled("spread.css");
    this.node.style.setProperty("--hands", `${drawn.length}`);
    write(this.#name, seat.name);
    write(this.#funds, money(seat.funds));
    write(this.#note, (others.length && !seat.leaving ? "" : seat.note) || (hands.length ? "" : (seat.status ?? "")));
    set(this.node, {
      class: `seat ${mine ? "mine" : "other"}${hands.length > 1 ? " split" : ""}${hands.length > 2 ? " many" : ""}`,
      "data-rows": hands.length > 4,
      "data-spots": bets.length > 1,
      "aria-label": listed(
        seat.name,
        mine && trc("seat", "you"),
        host && trc("seat", "host"),
        seat.to_play && trc("seat", "to play"),
      ),
      "data-hands": hands.length,
      "data-host": host,
      "data-turn": seat.to_play,
      "data-away": seat.sitting_out || seat.leaving,
    });
  }

  /** @param {Traffic} traffic */
  clear(traffic) {
    this.#cards.lay([], traffic);
  }

  /** @param {string} text */
  say(text) {
    write(this.#bubble, text);
    clearTimeout(this.#quiet);
    this.#quiet = setTimeout(() => write(this.#bubble, ""), 4000);
  }
}
