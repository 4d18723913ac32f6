// SHA-256 (FIPS 180-4), HMAC (RFC 2104) and SHAKE-256 (FIPS 202). A page on plain http has no WebCrypto, and no
// browser's has SHAKE.

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((other) => other >= number || number % other),
);

/** The first 32 bits of a number's fraction. @param {number} number */
const fraction = (number) => ((number % 1) * 2 ** 32) | 0;

const INITIAL = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ADDENDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @type {(word: number, by: number) => number} */
const right = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  const blocks = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  blocks.setUint32(padded.length - 4, message.length * 8);
  let state = INITIAL;
  for (let start = 0; start < padded.length; start += 64) {
    const words = Array.from({ length: 16 }, (_, index) => blocks.getInt32(start + 4 * index));
    let [a, b, c, d, e, f, g, h] = state;
    for (let step = 0; step < 64; step++) {
      const [early, late] = [words[step + 1], words[step + 14]];
      const spread =
        (right(early, 7) ^ right(early, 18) ^ (early >>> 3)) + (right(late, 17) ^ right(late, 19) ^ (late >>> 10));
      words.push((words[step] + words[step + 9] + spread) | 0);
      const first =
        h + (right(e, 6) ^ right(e, 11) ^ right(e, 25)) + ((e & f) ^ (~e & g)) + ADDENDS[step] + words[step];
      const second = (right(a, 2) ^ right(a, 13) ^ right(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    const mixed = [a, b, c, d, e, f, g, h];
    state = state.map((word, index) => (word + mixed[index]) | 0);
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

/** @type {(key: Uint8Array, message: Uint8Array) => Uint8Array} */
export function hmac(key, message) {
  const block = new Uint8Array(64);
  block.set(key.length > 64 ? sha256(key) : key);
  /** @type {(mask: number, rest: Uint8Array) => Uint8Array} */
  const keyed = (mask, rest) => sha256(Uint8Array.of(...block.map((byte) => byte ^ mask), ...rest));
  return keyed(0x5c, keyed(0x36, message));
}

const RATE = 136;

/** `message` is shorter than one block. @type {(message: Uint8Array, length: number) => Uint8Array} */
export function shake256(message, length) {
  const bytes = new Uint8Array(200);
  bytes.set(message);
  bytes[message.length] ^= 0x1f;
  bytes[RATE - 1] ^= 0x80;
  const output = new Uint8Array(length + RATE);
  for (let filled = 0; filled < length; filled += RATE) {
    permute(new Uint32Array(bytes.buffer));
    output.set(bytes.subarray(0, RATE), filled);
  }
  return output.subarray(0, length);
}

/**
 * One half of a 64-bit lane, rotated left.
 * @type {(half: number, other: number, by: number) => number}
 */
function left(half, other, by) {
  if (by >= 32) return left(other, half, by - 32);
  return by ? (half << by) | (other >>> (32 - by)) : half;
}

/**
 * Keccak-f[1600]. Lane (x, y) is two words from `2x + 10y`, the low one first. With BigInt lanes, eight decks would
 * hold up a phone's animation.
 * @param {Uint32Array} lanes
 */
function permute(lanes) {
  const parity = new Uint32Array(10);
  const moved = new Uint32Array(50);
  for (let round = 0, register = 1; round < 24; round++) {
    for (let at = 0; at < 10; at++)
      parity[at] = lanes[at] ^ lanes[at + 10] ^ lanes[at + 20] ^ lanes[at + 30] ^ lanes[at + 40];
    for (let at = 0; at < 50; at++) {
      const next = (at + 2) % 10;
      lanes[at] ^= parity[(at + 8) % 10] ^ left(parity[next], parity[next ^ 1], 1);
    }
    moved.set(lanes.subarray(0, 2));
    for (let step = 1, x = 1, y = 0; step <= 24; step++) {
      const from = 2 * x + 10 * y;
      const by = ((step * (step + 1)) / 2) % 64;
      [x, y] = [y, (2 * x + 3 * y) % 5];
      moved[2 * x + 10 * y] = left(lanes[from], lanes[from + 1], by);
      moved[2 * x + 10 * y + 1] = left(lanes[from + 1], lanes[from], by);
    }
    for (let at = 0; at < 50; at++) {
      const row = at - (at % 10);
      lanes[at] = moved[at] ^ (~moved[row + ((at + 2) % 10)] & moved[row + ((at + 4) % 10)]);
    }
    for (let bit = 1; bit <= 64; bit *= 2) {
      lanes[(bit - 1) >> 5] ^= (register & 1) << ((bit - 1) & 31);
      register = (register << 1) ^ (register & 0x80 ? 0x171 : 0);
    }
  }
}
