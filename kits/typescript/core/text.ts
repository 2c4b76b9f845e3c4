// Writes values as Python does, so that a breakdown or a message is the same text on a server and on its client.

import type { Num } from "./numbers.js";

/** What counts as a space, for a character class. */
export const SPACES = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";

const OUTER_SPACES = new RegExp(`^[${SPACES}]+|[${SPACES}]+$`, "g");
const ESCAPES: Record<string, string> = { " ": " ", "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function trim(text: string): string {
  return text.replace(OUTER_SPACES, "");
}

/** A decimal always has a point or an exponent: 3.0, 0.25, 1e-05. */
export function showNumber(value: Num): string {
  if (typeof value === "bigint") return value.toString();
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  if (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e16) return value.toExponential().replace(/([+-])(\d)$/, "$10$2");
  return Number.isInteger(value) ? `${value}.0` : `${value}`;
}

/** The text in quotes, with whatever cannot be seen escaped. */
export function quote(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(/[\\\p{C}\p{Z}]/gu, (letter) => ESCAPES[letter] ?? escapeCode(letter.codePointAt(0)!));
  return mark + escaped.split(mark).join(`\\${mark}`) + mark;
}

function escapeCode(code: number): string {
  const [letter, width] = code < 0x100 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
  return `\\${letter}${code.toString(16).padStart(width, "0")}`;
}

/** Any value of content, for a message. */
export function showValue(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return `${value}`;
  if (typeof value === "number") return showNumber(value);
  if (Array.isArray(value)) return `[${value.map(showValue).join(", ")}]`;
  if (value === null || value === undefined) return "None";
  const pairs = Object.entries(value).map(([key, member]) => `${quote(key)}: ${showValue(member)}`);
  return `{${pairs.join(", ")}}`;
}

/** UTF-8. TextEncoder would tie the kit to the types of one platform. */
export function encode(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length * 3);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at)!;
    const trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes[length++] = trailing ? (0xff80 >> trailing) | (code >> (6 * trailing)) : code;
    for (let left = trailing - 1; left >= 0; left--) bytes[length++] = 0x80 | ((code >> (6 * left)) & 0x3f);
    if (trailing === 3) at++;
  }
  return bytes.subarray(0, length);
}
