import { type ParseError, parse, stripComments } from "jsonc-parser/lib/esm/main.js";
import type { Client, Liberty } from "./clients/client.ts";
import type { Place } from "./edits/edit.ts";
import { readSettingsFile } from "./files.ts";
import { json } from "./formats/json.ts";
import { toml } from "./formats/toml.ts";

/** Why the client would pass over a file that set-up can edit, as it does without a word. Throws if neither can read it. */
export function whyUnreadable({ name, rejects = [] }: Client, place: Place): string | undefined {
  const { text, hasByteOrderMark } = readSettingsFile(place);
  const isJson = place.file.endsWith(".json");
  (isJson ? json : toml).get(text ?? "", []);
  if (!text || !isJson) return undefined;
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
