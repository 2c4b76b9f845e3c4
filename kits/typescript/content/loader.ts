// Loads the files of a build's `data` folder, after checking its format version and hashes.

import { isRecord } from "../core/data.js";
import { LootsmithError } from "../core/errors.js";
import { sha256 } from "../core/sha.js";
import { encode } from "../core/text.js";
import { type Bundle, Content } from "./content.js";
import type { BuildManifest, Listed } from "./entries.js";
import { fallbacks, type Overlay } from "./language.js";

const FORMAT_VERSION = 1;
const MANIFEST = "manifest.json";

/** The build is missing, damaged, too new, or was made from content with errors. */
export class BundleError extends LootsmithError {
  override readonly name = "BundleError";
}

export interface LoadOptions {
  /** Accept a `--keep-going` build of faulty content. */
  readonly allowErrors?: boolean;
  /** With "pt-BR", each text is in that, or else in "pt", or else as it was written. */
  readonly language?: string | undefined;
}

/** `read` takes a path in the folder, such as `items.json`, and gives its text. The bundles are asked for together. */
export async function load(
  read: (file: string) => string | Promise<string>,
  options: LoadOptions = {},
): Promise<Content> {
  async function text(file: string): Promise<string> {
    try {
      return asText(await read(file));
    } catch (error) {
      throw unreadable(file, error);
    }
  }
  const manifest = readManifest(await text(MANIFEST), options);
  const files = filesOf(manifest, options).map(async (about) => verified(about, await text(about.file)));
  return assemble(manifest, await Promise.all(files));
}

/** As `load`, where the files are at hand. */
export function loadSync(read: (file: string) => string, options: LoadOptions = {}): Content {
  function text(file: string): string {
    try {
      return asText(read(file));
    } catch (error) {
      throw unreadable(file, error);
    }
  }
  const manifest = readManifest(text(MANIFEST), options);
  const files = filesOf(manifest, options).map((about) => verified(about, text(about.file)));
  return assemble(manifest, files);
}

/** Many servers answer for a file that is not there with a page, and call that a success. */
function asText(given: unknown): string {
  if (given instanceof Promise) throw new Error("The reader gave a promise. Use load, not loadSync.");
  if (!given) throw new Error("It is missing or empty.");
  if (typeof given !== "string") throw new Error("The reader must give the file's text, as a string.");
  if (/^\s*</.test(given)) throw new Error("A web page came in its place. Check the address.");
  return given;
}

function readManifest(text: string, options: LoadOptions): BuildManifest {
  const manifest = parseRecord(text, MANIFEST);
  const { formatVersion, errors, kinds, languages = {} } = manifest;
  if (typeof formatVersion === "number" && formatVersion > FORMAT_VERSION) {
    throw new BundleError(
      `The build has format version ${formatVersion}, which is newer than this kit's (${FORMAT_VERSION}). ` +
        "Run 'lootsmith kit' again.",
    );
  }
  const isListed = (about: unknown) => isRecord(about) && typeof about["file"] === "string";
  const listsFiles = [kinds, languages].every((files) => isRecord(files) && Object.values(files).every(isListed));
  if (typeof formatVersion !== "number" || typeof errors !== "number" || !listsFiles) throw damaged(MANIFEST);
  if (errors && !options.allowErrors) {
    throw new BundleError(
      `The build was made from content with errors (${errors} of them). Fix them, or load it with allowErrors.`,
    );
  }
  return manifest as unknown as BuildManifest;
}

/** The bundles, and then the overlays. Only a file's name counts, so that a manifest cannot leave its folder. */
function filesOf({ kinds, languages = {} }: BuildManifest, { language = "" }: LoadOptions): Listed[] {
  const inFolder = (folder: string, { file, sha256 }: Listed) => ({ file: folder + file.split(/[\\/]/).pop(), sha256 });
  const overlays = fallbacks(language, Object.keys(languages)).map((tag) => inFolder("locales/", languages[tag]!));
  return [...Object.values(kinds).map((about) => inFolder("", about)), ...overlays];
}

function verified({ file, sha256: expected }: Listed, text: string): unknown {
  text = text.replace(/\r\n/g, "\n"); // Git changes line ends when core.autocrlf is set.
  if (sha256(encode(text)) !== expected) {
    throw new BundleError(`'${file}' is damaged or was edited: its hash is not the manifest's. Build again.`);
  }
  return parseRecord(text, file);
}

function assemble(manifest: BuildManifest, files: readonly unknown[]): Content {
  const bundles = new Map(Object.keys(manifest.kinds).map((kind, index) => [kind, files[index] as Bundle]));
  return new Content(bundles, manifest, files.slice(bundles.size) as Overlay[]);
}

function parseRecord(text: string, file: string): Readonly<Record<string, unknown>> {
  let value: unknown;
  try {
    value = JSON.parse(text.replace(/^\ufeff/, ""));
  } catch {
    throw damaged(file);
  }
  if (!isRecord(value)) throw damaged(file);
  return value;
}

function damaged(file: string): BundleError {
  return new BundleError(`'${file}' is damaged. Build again.`);
}

function unreadable(file: string, error: unknown): BundleError {
  return new BundleError(`Cannot read '${file}': ${error instanceof Error ? error.message : error}`);
}
