import { Kind } from "./kinds.ts";
import { type Language, languages } from "./languages.ts";

/** Stretches of a file that are not plain code, in order, as triples: first byte, end, kind. */
export type Outline = number[];

interface Reader {
  pattern: RegExp;
  /** The kind that each of the pattern's groups finds. */
  kinds: number[];
}

const NAME = String.raw`([A-Za-z_\x80-\xff][\w\x80-\xff]*)(?![\w\x80-\xff])`;
const byExtension = new Map(
  languages.flatMap((language) => language.extensions.split(" ").map((extension) => [extension, language] as const)),
);
const readers = new Map<Language, Reader>();

export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot + 1).toLowerCase() : "";
}

export function languageOf(path: string): Language | undefined {
  return byExtension.get(extensionOf(path));
}

/** Finds the comments, imports and defined names in UTF-8 text. */
export function outline(path: string, bytes: Buffer): Outline {
  const language = languageOf(path);
  if (!language) return [];
  const { pattern, kinds } = readers.get(language) ?? compile(language);
  // One character to a byte, so that offsets carry over; it is also the cheapest decoding.
  const text = bytes.toString("latin1");
  const spans: Outline = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    let group = 1;
    while (match[group] === undefined) group++;
    const end = pattern.lastIndex;
    const name = match[group];
    spans.push(name ? end - name.length : match.index, end, kinds[group - 1] ?? Kind.code);
  }
  return spans;
}

function compile(language: Language): Reader {
  const rules = (["comment", "import", "type", "function", "code", "value"] as const).flatMap((kind) =>
    (language[kind] ?? []).map(({ source }) => ({
      kind: Kind[kind],
      source: source.includes("NAME") ? source.replace("NAME", NAME) : `(?:${source})()`,
    })),
  );
  const reader = {
    pattern: new RegExp(`^[ \\t]*(?=\\S)(?:${rules.map((rule) => rule.source).join("|")})`, "gm"),
    kinds: rules.map((rule) => rule.kind),
  };
  readers.set(language, reader);
  return reader;
}
