// The table itself. It draws a view as the server sent it, and knows nothing of the game or the connection.

/** @import { Clock, ShownSeat, ShownSide, View } from "protocol" */
/** @import { Traffic } from "./seat.js" */
import { cardNode } from "./cards.js";
import { el, fill, set, svg, write } from "./dom.js";
import { slide } from "./motion.js";
import { tempo } from "./player.js";
import { Cards, Seat } from "./seat.js";
import { percent, tr } from "./words.js";

/** The places on the arc of a wide table, from the middle outward, by how many seats each side needs. */
const PLACES = [[], [2], [2, 3], [1, 2, 3]];

/** A bet that is still being made up: `amount` on each of `spots`, and the side bets.
 * @typedef {{ amount: number, spots?: number, side?: ShownSide[] }} Offer */

export class Felt {
  /** @type {Map<string, Seat>} */
  #seats = new Map();
  #dealerCards = new Cards();
  #dealer = el("div", "cards");
  #caption = el("span", "total");
  #shoe = el("div", { class: "shoe", "aria-hidden": true }, cardNode(null));
  #discards = el("div", { class: "discards", role: "img" }, set(cardNode(null), { "aria-hidden": true }));
  #bank = el("div", "bank");
  #notices = el("div", "notices");
  #motto = [0, 1].map((line) => svg("textPath", { href: `#arc${line}`, startOffset: "50%" }));
  #words = el("span");
  #seconds = el("span", { class: "seconds", role: "timer" });
  #banner = el("p", "banner", this.#words, this.#seconds);
  #row = el("div", "seats");
  #round = 0;
  #ticker = 0;
  /** For whatever a page wants to put in the middle of the felt. */
  middle = el("div", "middle");
  #cloth = el(
    "div",
    "cloth",
    this.#bank,
    this.#notices,
    this.#discards,
    this.#shoe,
    el("div", { class: "dealer", role: "group", "aria-label": tr("Dealer") }, this.#dealer, this.#caption),
    svg(
      "svg",
      { class: "print", viewBox: "0 0 400 76", "aria-hidden": true },
      svg("path", { id: "arc0", d: "M20 6Q200 66 380 6" }),
      svg("path", { id: "arc1", d: "M10 25Q200 89 390 25" }),
      svg("path", { class: "band", d: "M14 12Q200 75 386 12l6 19Q200 97 8 31z" }),
      ...this.#motto.map((line) => svg("text", {}, line)),
    ),
    this.#banner,
    this.middle,
    this.#row,
  );
  /** It fills a flex or grid cell, or whatever height it is given. */
  node = el("section", { class: "felt", "aria-label": tr("Table") }, el("div", "room", this.#cloth));

  #resized = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));

  /** Makes everything smaller, if that is what it takes for the seats to stay on the felt. */
  #fit() {
    for (let fit = 1; fit > 0.5; fit -= 0.06) {
      this.#cloth.style.setProperty("--fit", `${fit}`);
      const last = Math.max(...[...this.#seats.values()].map(({ node }) => node.offsetTop + node.offsetHeight));
      if (last <= this.#cloth.clientHeight + 1) return;
    }
  }

  /**
   * `me` sits nearest. `offer` is a bet that they are still making up, and `still` draws without motion.
   * @param {View} view
   * @param {{ me?: string, offer?: Offer, still?: boolean }} options
   */
  draw(view, { me, offer, still = false } = {}) {
    const { seats, stage, round, dealer } = view.scene;
    const moving = !still && this.#round > 0 && tempo() > 0;
    /** @type {Traffic} */
    const traffic = { shoe: this.#shoe, discards: this.#discards, bank: this.#bank, moving, later: [], dealt: 0 };
    const were = [...(moving ? this.node.querySelectorAll(".slot") : [])].map((slot) => ({
      slot,
      was: slot.getBoundingClientRect(),
    }));
    if (round !== this.#round) {
      this.#dealerCards.lay([], traffic);
      for (const seat of this.#seats.values()) seat.clear(traffic);
      this.#round = round;
    }

    fill(this.#dealer, ...this.#dealerCards.lay([dealer?.cards ?? []], traffic)[0]);
    write(this.#caption, view.dealer_caption);
    set(this.#caption, { "data-status": dealer?.status });

    const mine = seats.findIndex((seat) => seat.player === me);
    const known = this.#seats;
    this.#seats = new Map();
    seats.forEach((seat, index) => {
      const shown = known.get(seat.player) ?? new Seat();
      shown.draw(seat, { ...inFront(seat, stage, index === mine, offer), mine: index === mine }, traffic);
      const place = placeOf(index, mine, seats.length);
      set(shown.node, { "data-place": Math.abs(place) }).style.setProperty("--side", `${Math.sign(place)}`);
      this.#seats.set(seat.player, shown);
    });
    fill(this.#row, ...[...this.#seats.values()].map((seat) => seat.node));
    const others = seats.length - (mine < 0 ? 0 : 1);
    set(this.node, {
      "data-crowd": others > 4 ? "full" : others > 3 ? "four" : others ? "some" : "none",
      "data-seated": mine >= 0,
    });

    const banner = view.banners.find((banner) => !banner.player || banner.player === me);
    write(this.#words, banner?.words ?? "");
    set(this.#banner, { "data-tone": banner?.tone });
    for (const [line, words] of view.motto.split(/\s+♦\s+/).entries()) {
      write(this.#motto[line], words);
      this.#motto[line].style.setProperty("--letters", `${words.length}`);
    }
    fill(this.#notices, ...(view.hosting?.notices ?? []).map((words) => el("span", {}, words)));
    const used = view.shoe_used ?? 0;
    set(this.#discards, { "aria-label": tr("{share} of the way to the shuffle", { share: percent(used) }) });
    this.#discards.style.setProperty("--used", `${used}`);

    this.#fit();
    this.#resized.disconnect();
    for (const node of [this.node, ...this.#row.children]) this.#resized.observe(node);
    if (!moving) return;
    for (const { slot, was } of were) if (slot.isConnected) slide(slot, was);
    for (const start of traffic.later) start();
  }

  /** Counts a clock down, by the time that `now` gives. @param {Clock | null} clock @param {() => number} now */
  time(clock, now) {
    clearInterval(this.#ticker);
    const tick = () => {
      const left = clock ? Math.max(clock.deadline - now(), 0) / 1000 : 0;
      const seconds = Math.ceil(left);
      const words = clock?.until === "deal" ? tr("deal in {seconds} s", { seconds }) : tr("{seconds} s", { seconds });
      // A server that has just come back holds a clock that has run out.
      write(this.#seconds, seconds ? words : "");
      set(this.#seconds, { "data-late": left < 6 });
      this.#row.style.setProperty("--left", `${clock ? left / clock.seconds : 1}`);
    };
    tick();
    if (clock) this.#ticker = setInterval(tick, 250);
  }

  /** Shows a line of chat at its speaker's seat. @param {string} player @param {string} text */
  say(player, text) {
    this.#seats.get(player)?.say(text);
    return this.#seats.has(player);
  }
}

/** A seat's hands or, once it has a new bet, its betting circles in their place. Other players have one.
 * @param {ShownSeat} seat @param {string} stage @param {boolean} mine @param {Offer} [offer] */
function inFront({ hands = [], side = [], stake = 0, spots = 1 }, stage, mine, offer) {
  if (!mine) [spots, offer] = [1, undefined];
  if (hands.length && !(stage === "settled" && (stake || offer?.amount))) return { hands, side, bets: [] };
  const amount = side.reduce((left, bet) => left - bet.stake, stake) / spots;
  const bet = stake ? { amount, spots, side } : offer;
  return { hands: [], side: bet?.side ?? [], bets: Array(bet?.spots ?? 1).fill(bet?.amount ?? 0) };
}

/** A seat's place on the arc: 0 is the middle, and play goes from left to right.
 * @type {(index: number, mine: number, count: number) => number} */
function placeOf(index, mine, count) {
  const side = Math.floor(count / 2);
  const left = count - 1 - side;
  let step = mine < 0 ? index - side : ((index - mine + count + left) % count) - left;
  if (mine < 0 && count % 2 === 0 && step >= 0) step += 1;
  return step && Math.sign(step) * PLACES[side][Math.abs(step) - 1];
}
