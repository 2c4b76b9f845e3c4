// Every entry of a build, and the settings that the rules need.

import { entriesOf, freeze, own } from "../core/data.js";
import { UnknownEntryError } from "../core/errors.js";
import { type Num, tidy } from "../core/numbers.js";
import type { Bundles, Kind } from "../generated/types.js";
import { withDefaults } from "./defaults.js";
import type { BuildManifest, Entry, EntryOf, GameTable } from "./entries.js";
import { Language, type Overlay } from "./language.js";

export const DEFAULT_HANDS: readonly string[] = ["rightHand", "leftHand"];

export type Bundle = Readonly<Record<string, Entry>>;

/** For a modifier whose operation is `method`. It takes the current value and a reader of stats, and gives the new. */
export type ModifierMethod = (current: any, stat: (path: string) => any) => unknown;

export type IdOf<K extends Kind> = keyof Bundles[K] & string;

/** Made by `load`. Its entries are frozen. */
export class Content {
  /** The id of the item that is money, if one is. */
  readonly currency: string | undefined;
  /** @internal */
  readonly hands: readonly string[];
  /** @internal */
  readonly game: GameTable | undefined;
  /** @internal For each name in formulas, a path or a constant. */
  readonly variables = new Map<string, string | Num>([["LVL", "level"]]);
  /** The game's own functions for `method` modifiers, by name. */
  readonly methods = new Map<string, ModifierMethod>();
  /** The tags of the build's translations. */
  readonly languages: readonly string[];
  /** @internal */
  readonly words: Language;

  private readonly bundles: ReadonlyMap<string, Bundle>;
  private readonly complete = new Map<string, Bundle>();
  private readonly known = new Map<unknown, unknown>();

  /** @internal */
  constructor(bundles: ReadonlyMap<string, Bundle>, manifest: BuildManifest, overlays: readonly Overlay[]) {
    this.bundles = bundles;
    bundles.forEach(freeze);
    this.languages = Object.keys(manifest.languages ?? {});
    this.words = new Language(overlays, (kind, id) => own(bundles.get(kind), id)?.name);
    this.currency = manifest.currency ?? undefined;
    this.hands = manifest.hands ?? DEFAULT_HANDS;
    this.game = freeze(manifest.game);
    for (const [name, path] of entriesOf(manifest.variables)) this.variables.set(name, path);
    for (const [name, value] of entriesOf(manifest.constants)) this.variables.set(name, tidy(value));
  }

  /** The tag of the translation in use, or undefined for the texts as they were written. */
  get language(): string | undefined {
    return this.words.tag;
  }

  /** Every entry of a kind by its id, with the defaults filled in. */
  all<K extends Kind>(kind: K): Readonly<Bundles[K]> {
    return this.completed(kind) as unknown as Bundles[K];
  }

  /** One entry, with the defaults filled in. */
  get<K extends Kind, Id extends IdOf<K>>(kind: K, id: Id): Readonly<Bundles[K][Id]> {
    const entry = own(this.completed(kind), id);
    if (!entry) throw new UnknownEntryError(kind, id);
    return entry as unknown as Bundles[K][Id];
  }

  /** The id that an entry has now, following `formerIds`. Undefined if it is gone. */
  currentId<K extends Kind>(kind: K, id: string): IdOf<K> | undefined {
    const bundle = this.bundles.get(kind);
    const now = own(bundle, id) ? id : entriesOf(bundle).find(([, entry]) => entry.formerIds?.includes(id))?.[0];
    return now as IdOf<K> | undefined;
  }

  /** @internal An entry as its bundle has it. The rules read these, with no defaults and no translation. */
  written<K extends keyof EntryOf>(kind: K, id: string): EntryOf[K] | undefined {
    return own(this.bundles.get(kind), id) as EntryOf[K] | undefined;
  }

  /** @internal As `written`, for one that has to exist. */
  require<K extends keyof EntryOf>(kind: K, id: string): EntryOf[K] {
    const entry = this.written(kind, id);
    if (!entry) throw new UnknownEntryError(kind, id);
    return entry;
  }

  /** @internal */
  allWritten<K extends keyof EntryOf>(kind: K): [string, EntryOf[K]][] {
    return entriesOf(this.bundles.get(kind)) as [string, EntryOf[K]][];
  }

  /** @internal `workOut(this)`, worked out only once. */
  derived<T>(workOut: (content: Content) => T): T {
    if (!this.known.has(workOut)) this.known.set(workOut, workOut(this));
    return this.known.get(workOut) as T;
  }

  private completed(kind: string): Bundle {
    let bundle = this.complete.get(kind);
    if (!bundle) {
      const complete = (id: string, entry: Entry) => withDefaults(kind, this.words.entry(kind, id, entry), !!this.game);
      bundle = Object.fromEntries(entriesOf(this.bundles.get(kind)).map(([id, entry]) => [id, complete(id, entry)]));
      this.complete.set(kind, freeze(bundle));
    }
    return bundle;
  }
}
