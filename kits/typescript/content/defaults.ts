// Fills in the schemas' defaults, which the bundles leave out.

import { type Fields, isRecord, own } from "../core/data.js";
import { DEFAULTS } from "../generated/defaults.js";
import { type Entry, isPassive, startingClass } from "./entries.js";

/** Where in a value there are records with defaults. */
interface Layout {
  readonly record?: string;
  readonly members?: Layout;
  readonly values?: Layout;
}

interface Table {
  readonly kinds: Readonly<Record<string, string>>;
  readonly records: Readonly<Record<string, { defaults: Fields; fields: Readonly<Record<string, Layout>> }>>;
}

const TABLE: Table = JSON.parse(DEFAULTS);

export function withDefaults(kind: string, entry: Entry, isGame: boolean): Entry {
  const record = own(TABLE.kinds, kind);
  return record ? (filled({ ...implied(kind, entry, isGame), ...entry }, { record }) as Entry) : entry;
}

/** The defaults that an entry's other fields decide. */
function implied(kind: string, entry: Entry, isGame: boolean): Fields {
  if ((kind === "characters" || kind === "monsters") && Array.isArray(entry["classes"])) {
    return { level: startingClass(entry).level };
  }
  return kind === "skills" && isGame && !isPassive(entry) ? { type: "base" } : {};
}

function filled(value: unknown, layout: Layout | undefined): unknown {
  if (layout && Array.isArray(value)) return value.map((member) => filled(member, layout.members));
  if (!layout || !isRecord(value)) return value;
  const record = own(TABLE.records, layout.record ?? "");
  const fields = Object.entries({ ...record?.defaults, ...value });
  return Object.fromEntries(
    fields.map(([key, each]) => [key, filled(each, own(record?.fields, key) ?? layout.values)]),
  );
}
