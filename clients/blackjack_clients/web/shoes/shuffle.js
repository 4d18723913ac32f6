// The shuffle of docs/protocol.md, "The shoe". It is written here a second time, so that the page need not take the
// server's word for it.

import { hmac, sha256, shake256 } from "./hashes.js";

const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** @param {string} text */
const encoded = (text) => new TextEncoder().encode(text);
/** @param {string} digits */
const fromHex = (digits) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
/** @param {Uint8Array} bytes */
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} secret */
export const commitment = (secret) => toHex(sha256(Uint8Array.of(...encoded("commit"), ...fromHex(secret))));

/**
 * The whole shoe, first card first, or null if it cannot supply the `stacked` cards.
 * @type {(secret: string, entropy: string[], decks: number, stacked: string[]) => string[] | null}
 */
export function shuffled(secret, entropy, decks, stacked) {
  const tags = toHex(shake256(hmac(fromHex(secret), encoded(entropy.join(","))), 16 * 52 * decks));
  const tagged = Array.from({ length: 52 * decks }, (_, at) => tags.slice(32 * at, 32 * at + 32) + DECK[at % 52]);
  const rest = tagged.sort().map((text) => text.slice(32));
  for (const card of stacked) {
    if (!rest.includes(card)) return null;
    rest.splice(rest.indexOf(card), 1);
  }
  return [...stacked, ...rest];
}

/**
 * At least `wanted` cards, for a round that began at place `start` and ran past the end of the shoe. It goes on from a
 * shoe without the cards on the table, and then from whole ones.
 * @type {(order: string[], secret: string, entropy: string[], start: number, wanted: number) => string[]}
 */
export function refilled(order, secret, entropy, start, wanted) {
  const cards = [...order];
  for (let number = 1; cards.length < wanted; number++) {
    const onTable = number === 1 ? order.slice(start) : [];
    const fresh = shuffled(secret, [...entropy, `refill ${number}`], order.length / 52, onTable) ?? [];
    cards.push(...fresh.slice(onTable.length));
  }
  return cards;
}
