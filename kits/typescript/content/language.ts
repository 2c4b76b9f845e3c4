// Applies a build's translations to its entries, and to the reasons for a refusal.

import { entriesOf, isRecord, own } from "../core/data.js";

type Texts = Readonly<Record<string, string>>;

/** One file of the build's `locales` folder. */
export interface Overlay {
  readonly language: string;
  readonly texts: Readonly<Record<string, Readonly<Record<string, Texts>>>>;
  readonly messages: Texts;
}

/** The available tags that serve a language, the most general first: `pt` and then `pt-BR`. */
export function fallbacks(language: string, available: readonly string[]): string[] {
  const wanted = `${language.replace(/_/g, "-").toLowerCase()}-`;
  return available.filter((tag) => wanted.startsWith(`${tag.toLowerCase()}-`)).sort((a, b) => a.length - b.length);
}

/** Overlays, merged so that the later ones win. With none, every text is as it was written. */
export class Language {
  readonly tag: string | undefined;
  private readonly messages = new Map<string, string>();
  private readonly texts = new Map<string, Texts>();
  private readonly writtenName: (kind: string, id: string) => string | undefined;

  constructor(overlays: readonly Overlay[] = [], writtenName: Language["writtenName"] = () => undefined) {
    this.tag = overlays[overlays.length - 1]?.language;
    this.writtenName = writtenName;
    for (const { messages, texts } of overlays) {
      for (const [template, text] of entriesOf(messages)) this.messages.set(template, text);
      for (const [kind, entries] of entriesOf(texts)) {
        for (const [id, added] of entriesOf(entries))
          this.texts.set(`${kind}/${id}`, { ...this.of(kind, id), ...added });
      }
    }
  }

  /** The entry with its texts translated. */
  entry<T>(kind: string, id: string, entry: T): T {
    const texts = this.of(kind, id);
    return texts ? (withTexts(entry, [], texts) as T) : entry;
  }

  /** What to call an entry. */
  name(kind: string, id: string): string {
    return own(this.of(kind, id), "name") || this.writtenName(kind, id) || id;
  }

  /** An id, which a translation shows as its entry's name. */
  mention(kind: string, id: string): string {
    return this.tag === undefined ? id : this.name(kind, id);
  }

  say(template: string, values: Texts = {}): string {
    const text = this.messages.get(template) ?? template;
    return text.replace(/\{(\w+)\}/g, (placeholder, name) => own(values, name) ?? placeholder);
  }

  either(parts: readonly string[]): string {
    return this.joined("{first} or {second}", parts);
  }

  both(parts: readonly string[]): string {
    return this.joined("{first} and {second}", parts);
  }

  private joined(template: string, parts: readonly string[]): string {
    if (parts.length < 2) return parts[0] ?? "";
    const half = parts.length >> 1;
    const [first, second] = [this.joined(template, parts.slice(0, half)), this.joined(template, parts.slice(half))];
    return this.say(template, { first, second });
  }

  private of(kind: string, id: string): Texts | undefined {
    return this.texts.get(`${kind}/${id}`);
  }
}

function withTexts(value: unknown, steps: readonly (string | number)[], texts: Texts): unknown {
  if (typeof value === "string") return own(texts, steps.join(".")) ?? value;
  if (Array.isArray(value)) return value.map((inner, index) => withTexts(inner, [...steps, index], texts));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, withTexts(inner, [...steps, key], texts)]),
  );
}
