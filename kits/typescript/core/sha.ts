// SHA-256 for the bundles, and SHA-512 for a seed that is text.
// The web's own are asynchronous, and are missing on a page that is not served securely.

import { bitLength } from "./numbers.js";

const PRIMES: bigint[] = [];
for (let number = 2n; PRIMES.length < 80; number++) {
  if (PRIMES.every((prime) => number % prime !== 0n)) PRIMES.push(number);
}

// SHA-256 uses the upper halves of these.
const START = PRIMES.slice(0, 8).map((prime) => fractionOfRoot(prime, 2n));
const ROUNDS = PRIMES.map((prime) => fractionOfRoot(prime, 3n));

type State<T> = [T, T, T, T, T, T, T, T];

/** The digest in hexadecimal. */
export function sha256(message: Uint8Array): string {
  const upper = (word: bigint) => Number(word >> 32n);
  const turn = (word: number, by: number) => (word >>> by) | (word << (32 - by));
  const data = padded(message, 64);
  const rounds = Int32Array.from(ROUNDS, upper);
  const words = new Int32Array(64);
  let state = START.map(upper);
  for (let block = 0; block < data.byteLength; block += 64) {
    let [a, b, c, d, e, f, g, h] = state as State<number>;
    for (let i = 0; i < 64; i++) {
      if (i < 16) {
        words[i] = data.getInt32(block + i * 4);
      } else {
        const x = words[i - 15]!;
        const y = words[i - 2]!;
        const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
        words[i] = words[i - 16]! + words[i - 7]! + mixed;
      }
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + rounds[i]! + words[i]!;
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      h = g;
      g = f;
      f = e;
      e = (d + first) | 0;
      d = c;
      c = b;
      b = a;
      a = (first + second) | 0;
    }
    state = [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]!) | 0);
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/** The digest as one number. */
export function sha512(message: Uint8Array): bigint {
  const wrap = (word: bigint) => BigInt.asUintN(64, word);
  const turn = (word: bigint, by: bigint) => (word >> by) | (word << (64n - by));
  const data = padded(message, 128);
  let state = START;
  for (let block = 0; block < data.byteLength; block += 128) {
    const words = Array.from({ length: 16 }, (_, i) => data.getBigUint64(block + i * 8));
    for (let i = 16; i < 80; i++) {
      const [x, y] = [words[i - 15]!, words[i - 2]!];
      const mixed = (turn(x, 1n) ^ turn(x, 8n) ^ (x >> 7n)) + (turn(y, 19n) ^ turn(y, 61n) ^ (y >> 6n));
      words.push(wrap(words[i - 16]! + words[i - 7]! + mixed));
    }
    let [a, b, c, d, e, f, g, h] = state as State<bigint>;
    words.forEach((word, i) => {
      const first = h + (turn(e, 14n) ^ turn(e, 18n) ^ turn(e, 41n)) + ((e & f) ^ (~e & g)) + ROUNDS[i]! + word;
      const second = (turn(a, 28n) ^ turn(a, 34n) ^ turn(a, 39n)) + ((a & b) ^ (a & c) ^ (b & c));
      [h, g, f, e, d, c, b, a] = [g, f, e, wrap(d + first), c, b, a, wrap(first + second)];
    });
    state = [a, b, c, d, e, f, g, h].map((word, i) => wrap(word + state[i]!));
  }
  return state.reduce((digest, word) => (digest << 64n) | word);
}

/** The message, a 1 bit, and at the end of a whole block its length in bits. */
function padded(message: Uint8Array, blockSize: number): DataView {
  const bytes = new Uint8Array(Math.ceil((message.length + 1 + blockSize / 8) / blockSize) * blockSize);
  bytes.set(message);
  bytes[message.length] = 0x80;
  const data = new DataView(bytes.buffer);
  data.setBigUint64(bytes.length - 8, BigInt(message.length) * 8n);
  return data;
}

/** The first 64 bits after the point of a root, by Newton's method. */
function fractionOfRoot(prime: bigint, degree: bigint): bigint {
  const scaled = prime << (64n * degree);
  let root = 1n << (BigInt(bitLength(scaled)) / degree + 1n);
  for (;;) {
    const better = ((degree - 1n) * root + scaled / root ** (degree - 1n)) / degree;
    if (better >= root) return BigInt.asUintN(64, root);
    root = better;
  }
}
