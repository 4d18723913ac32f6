// Follows the cards as they come out of each shoe, and checks them against its commitment once its secret is revealed.

import { tr, trn } from "../words.js";
/** @import { Commit, Snapshot } from "protocol" */
import { commitment, refilled, shuffled } from "./shuffle.js";

/**
 * @typedef {{ shoe: number, verdict: "matched" | "mismatch" | "open", words: string, commitment: string, secret?: string }} Verdict
 * @typedef {{ number: number, commitment: string, entropy: string[], seen: (string | null | undefined)[], start: number, fault?: string }} Shoe
 */

const BETS_KEPT = 32;

export class ShoeChecker {
  /** The shoe in use. Among its cards, null lies face down, and undefined was never shown to this page. @type {Shoe | null} */
  shoe = null;
  #decks = 0;
  #practice = false;
  #seq = 0;
  /** The entropy of each bet that is down, by seat. @type {Map<number, string | null>} */
  #down = new Map();
  /** The latest bets, as the server announced them. @type {{ seq: number, entropy: string | null, shoe: Shoe | null }[]} */
  #announced = [];
  #onVerdict;

  /** @param {(verdict: Verdict) => void} onVerdict Told when a shoe comes into use, and when it is retired. */
  constructor(onVerdict) {
    this.#onVerdict = onVerdict;
  }

  /** @param {Pick<Snapshot, "seq" | "state">} snapshot */
  snapshot({ seq, state }) {
    const { number = 0, commitment = "", entropy, seen = [], hole, start = 0 } = state.shoe ?? {};
    const before = this.shoe?.number === number && seq >= this.#seq ? this.shoe : null;
    const fault =
      before && before.commitment !== commitment
        ? tr("Do not trust this table: the shoe's commitment was changed.")
        : before?.fault;
    this.shoe = { number, commitment, entropy: entropy ?? [], seen: [...seen], start, fault };
    if (hole != null) this.shoe.seen.splice(hole, 0, null);
    this.#decks = state.rules?.decks ?? 0;
    this.#practice = state.practice ?? false;
    this.#seq = seq;
    const betting = state.phase === "playing" ? [] : (state.seats ?? []).filter((seat) => seat.bet);
    this.#down = new Map(betting.map((seat) => [seat.seat, seat.entropy ?? null]));
    this.#onVerdict(unrevealed(this.shoe));
  }

  /** @param {Commit} commit */
  commit({ seq, events }) {
    this.#seq = seq;
    for (const event of events) {
      const shoe = this.shoe;
      if (event.type === "Opened") {
        this.#decks = event.rules.decks ?? 0;
        this.#practice = event.practice;
      } else if (event.type === "BetPlaced") {
        this.#down.set(event.seat, event.entropy);
        this.#announced = [...this.#announced.slice(-BETS_KEPT), { seq, entropy: event.entropy, shoe }];
      } else if (event.type === "Left") this.#down.delete(event.seat);
      else if (event.type === "ShoeCommitted") {
        if (shoe)
          this.#onVerdict(
            mismatch(shoe, tr("Do not trust this table: the shoe was replaced without its secret being revealed.")),
          );
        this.shoe = { number: event.shoe, commitment: event.commitment, entropy: [], seen: [], start: 0 };
        this.#onVerdict(unrevealed(this.shoe));
      } else if (shoe) this.#follow(shoe, event);
    }
  }

  /** Call it with the entropy that this page sent, and the `seq` in the bet's `ok`. @type {(entropy: string, seq: number) => void} */
  bet(entropy, seq) {
    const bet = this.#announced.find((bet) => bet.seq === seq);
    if (!bet?.shoe || bet.entropy === entropy || this.#practice) return;
    bet.shoe.fault = tr("Do not trust this table: the server changed the entropy that you sent with your bet.");
    this.#onVerdict(mismatch(bet.shoe, bet.shoe.fault));
  }

  /** @type {(shoe: Shoe, event: Commit["events"][number]) => void} */
  #follow(shoe, event) {
    if (event.type === "Shuffled") {
      if (shoe.seen.length)
        shoe.fault = tr("Do not trust this table: the shoe was shuffled again after cards were dealt.");
      shoe.entropy = event.entropy;
    } else if (event.type === "Dealt") {
      if (!shoe.seen.length && !this.#mixedIn(shoe.entropy, event.hands)) {
        shoe.fault = tr("Do not trust this table: the shoe was not shuffled with the players' own entropy.");
      }
      const [firsts, seconds] = [0, 1].map((place) => event.hands.map((hand) => hand.cards[place]));
      shoe.start = shoe.seen.length;
      shoe.seen.push(...firsts, event.dealer_up, ...seconds, null);
      this.#down.clear();
    } else if (event.type === "DealerRevealed") shoe.seen[shoe.seen.indexOf(null)] = event.card;
    else if (event.type === "Hit" || event.type === "Doubled" || event.type === "DealerDrew")
      shoe.seen.push(event.card);
    else if (event.type === "Split") shoe.seen.push(...event.cards);
    else if (event.type === "ShoeRetired") {
      this.shoe = null;
      this.#onVerdict({ ...this.#judge(shoe, event.secret, event.stacked), secret: event.secret });
    }
  }

  /** A replay can start after some bets were placed, and a seeded table uses none. @type {(used: string[], hands: { seat: number }[]) => boolean} */
  #mixedIn(used, hands) {
    if (this.#practice && !used.length) return true;
    const seats = [...new Set(hands.map((hand) => hand.seat))];
    const sent = seats.flatMap((seat) => this.#down.get(seat) ?? []);
    return seats.every((seat) => this.#down.has(seat))
      ? `${sent}` === `${used}`
      : sent.every((one) => used.includes(one));
  }

  /** @type {(shoe: Shoe, secret: string, stacked: string[]) => Verdict} */
  #judge(shoe, secret, stacked) {
    if (shoe.fault) return mismatch(shoe, shoe.fault);
    if (commitment(secret) !== shoe.commitment)
      return mismatch(shoe, tr("Do not trust this table: the secret is not the one that was committed to."));
    const order = this.#practice || !stacked.length ? shuffled(secret, shoe.entropy, this.#decks, stacked) : null;
    if (!order) return mismatch(shoe, tr("Do not trust this table: cards were laid on top of the shoe."));
    const cards = refilled(order, secret, shoe.entropy, shoe.start, shoe.seen.length);
    const wrong = shoe.seen.findIndex((card, place) => card !== undefined && card !== cards[place]);
    if (wrong >= 0)
      return mismatch(
        shoe,
        tr("Do not trust this table: card {place} is not the one that the shuffle gives.", { place: wrong + 1 }),
      );
    const words = trn(
      "The {count} card dealt from it came in the order that was fixed before play.",
      "All {count} cards dealt from it came in the order that was fixed before play.",
      shoe.seen.filter(Boolean).length,
    );
    return { shoe: shoe.number, verdict: "matched", words, commitment: shoe.commitment };
  }
}

/** @type {(shoe: Shoe, words: string) => Verdict} */
function mismatch({ number, commitment }, words) {
  return { shoe: number, verdict: "mismatch", words, commitment };
}

/** @type {(shoe: Shoe) => Verdict} */
function unrevealed(shoe) {
  if (shoe.fault) return mismatch(shoe, shoe.fault);
  const words = tr("It is still in use. It can be checked once it is retired.");
  return { shoe: shoe.number, verdict: "open", words, commitment: shoe.commitment };
}
