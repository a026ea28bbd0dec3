import { clip } from "../../wording.ts";
import type { Match } from "../ranking/match.ts";
import { isDefinition, Kind } from "../text/kinds.ts";
import { outline } from "../text/outline.ts";
import { anchorLine } from "./anchor.ts";

/** Whole lines of a file, from `line` to `endLine`. Only a line too long to show is cut, and `…` marks where. */
export interface Snippet {
  line: number;
  endLine: number;
  snippet: string;
  /** The function or type that it lies in, when that starts too far above to be shown. */
  within?: string;
}

/** A line, and the offset at which it starts. */
interface Position {
  line: number;
  start: number;
}

const NEWLINE = 10;
/** How far above an answer its definition is looked for, and how far past it a signature may run. */
const LOOK_BACK_BYTES = 6000;
const LOOK_AHEAD_BYTES = 600;

/** The part of a file that answers a query, in at most `room` characters of JSON. */
export function snippetOf(match: Match, bytes: Buffer, room: number): Snippet {
  const { query } = match.field;
  const isLiteral = query.terms.length === 0 || (!query.isSymbol && query.words.length > 2);
  const exact = isLiteral ? bytes.indexOf(query.phrase) : -1;
  const anchor = exact >= 0 ? positionOfOffset(bytes, exact) : positionOfLine(bytes, anchorLine(match));
  const needles = [query.phrase, ...query.names, ...query.words.map((word) => word.stem)];
  return excerpt(match.file.path, bytes, anchor, room, needles);
}

/** The part of a file around a line. */
export function snippetAt(path: string, bytes: Buffer, line: number, room: number, needle: string): Snippet {
  return excerpt(path, bytes, positionOfLine(bytes, line), room, [needle]);
}

export function lineAt(bytes: Buffer | undefined, line: number): string {
  if (!bytes) return "";
  const { start } = positionOfLine(bytes, line);
  return bytes.toString("utf8", start, endOfLine(bytes, start));
}

function excerpt(path: string, bytes: Buffer, anchor: Position, room: number, needles: string[]): Snippet {
  const anchorEnd = endOfLine(bytes, anchor.start);
  const anchorText = bytes.toString("utf8", anchor.start, anchorEnd).trimEnd();
  if (anchorText.length > room || cost(anchorText) > room) {
    return { line: anchor.line, endLine: anchor.line, snippet: around(anchorText, needles, room) };
  }
  const definition = enclosingDefinition(path, bytes, anchor.start, anchorEnd);
  const fits = definition && cost(bytes.toString("utf8", definition.start, anchorEnd)) <= room * 0.9;
  const start = fits ? definition.start : anchor.start;
  const line = anchor.line - countLines(bytes, start, anchor.start);
  const lines = bytes.toString("utf8", start, Math.min(bytes.length, start + room * 3 + 1)).split(/\r?\n/);
  const taken = lines.slice(0, linesToTake(lines, anchor.line - line, room, fits === true));
  const snippet = { line, endLine: line + taken.length - 1, snippet: taken.join("\n") };
  return definition && !fits ? { ...snippet, within: definition.name } : snippet;
}

/** As many as there is room for, up to the end of the definition that they start with, and no blank ones last. */
function linesToTake(lines: string[], anchor: number, room: number, startsDefinition: boolean): number {
  const depth = indentation(lines[0] ?? "");
  let taken = 1;
  let hasBody = false;
  for (let at = 0, left = room; at < lines.length; at++) {
    const line = lines[at] ?? "";
    left -= cost(line) + 2;
    if (left < 0 && at > anchor) break;
    if (line.trim() === "") continue;
    const isOutside =
      startsDefinition && hasBody && at > anchor && indentation(line) <= depth && !/^\s*(?:[)#{]|where)/.test(line);
    if (!isOutside || /^\s*(?:[}\]]|end\b)/.test(line)) taken = at + 1;
    if (isOutside) break;
    hasBody ||= indentation(line) > depth;
  }
  return taken;
}

/** The nearest definition, on the anchor's line or above it, that is indented less than everything between them. */
function enclosingDefinition(
  path: string,
  bytes: Buffer,
  start: number,
  end: number,
): { start: number; name: string } | undefined {
  const from = start > LOOK_BACK_BYTES ? Math.min(start, endOfLine(bytes, start - LOOK_BACK_BYTES) + 1) : 0;
  const near = bytes.subarray(from, end + LOOK_AHEAD_BYTES);
  const spans = outline(path, near);
  let depth = indentation(bytes.toString("latin1", start, end));
  let checked = start - from;
  for (let at = spans.length - 3; at >= 0; at -= 3) {
    const [nameStart = 0, nameEnd = 0, kind = 0] = spans.slice(at, at + 3);
    if (nameStart > end - from || !isDefinition(kind)) continue;
    const lineStart = near.lastIndexOf(NEWLINE, nameStart) + 1;
    const [first = "", ...between] = near.toString("latin1", lineStart, Math.max(checked, nameEnd)).split("\n");
    // Braces, labels and preprocessor lines may stand at any depth.
    for (const line of between) if (/^\s*(?:\}|\w.*[^:\r]\r?$)/.test(line)) depth = Math.min(depth, indentation(line));
    checked = lineStart;
    const isHeading = nameStart === lineStart && /\.(?:md|mdx|markdown|rst|adoc)$/i.test(path);
    if (lineStart === start - from || isHeading || (kind !== Kind.value && indentation(first) < depth)) {
      return { start: from + lineStart, name: clip(near.toString("utf8", nameStart, nameEnd), 60) };
    }
    depth = Math.min(depth, indentation(first));
    if (depth === 0) return undefined;
  }
  return undefined;
}

/** The part of an overlong line that holds the first of the needles found in it. */
function around(line: string, needles: string[], room: number): string {
  const lower = line.toLowerCase();
  const found = needles.map((needle) => lower.indexOf(needle.toLowerCase())).find((at) => at >= 0) ?? 0;
  const shown = Math.min(room, 300);
  const from = Math.max(0, found - (shown >> 2));
  let text = (from > 0 ? "…" : "") + line.slice(from, from + shown + 1).replace(/^[\udc00-\udfff]/, "");
  for (let most = shown; ; most = Math.floor(most * 0.8)) {
    text = clip(text, Math.max(1, most));
    if (cost(text) <= room || most <= 1) return text;
  }
}

function cost(text: string): number {
  return JSON.stringify(text).length - 2;
}

function indentation(line: string): number {
  return Math.max(0, line.search(/\S/));
}

function endOfLine(bytes: Buffer, from: number): number {
  const end = bytes.indexOf(NEWLINE, from);
  return end < 0 ? bytes.length : end;
}

function countLines(bytes: Buffer, from: number, to: number): number {
  let lines = 0;
  for (let at = from; at < to; at++) if (bytes[at] === NEWLINE) lines++;
  return lines;
}

function positionOfOffset(bytes: Buffer, offset: number): Position {
  return { line: countLines(bytes, 0, offset) + 1, start: offset > 0 ? bytes.lastIndexOf(NEWLINE, offset - 1) + 1 : 0 };
}

/** The last line stands in for one that a file has lost since it was indexed. */
function positionOfLine(bytes: Buffer, wanted: number): Position {
  let line = 1;
  let start = 0;
  for (let at = 0, end = bytes.length - 1; line < wanted && at < end; at++) {
    if (bytes[at] !== NEWLINE) continue;
    line++;
    start = at + 1;
  }
  return { line, start };
}
