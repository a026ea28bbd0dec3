import { type ParseError, parse, stripComments } from "jsonc-parser/lib/esm/main.js";
import type { Client, Liberty } from "./clients/client.ts";
import type { Place } from "./edits/edit.ts";
import { readSettingsFile } from "./files.ts";

/** Why the client would pass over a JSON file that set-up can edit, which it mostly does without a word. */
export function whyUnreadable({ name, rejects = [] }: Client, place: Place): string | undefined {
  const { text, hasByteOrderMark } = readSettingsFile(place);
  if (!text || !place.file.endsWith(".json")) return undefined;
  const errors: ParseError[] = [];
  parse(text, errors);
  const isTaken: Record<Liberty, boolean> = {
    "a byte order mark": hasByteOrderMark,
    comments: stripComments(text) !== text,
    "trailing commas": errors.length > 0,
  };
  const found = rejects.filter((liberty) => isTaken[liberty]);
  return found.length > 0 ? `${name} cannot read a file with ${found.join(" or ")}.` : undefined;
}
