import { type Stats, statSync } from "node:fs";
import { unlessMissing } from "../errors.ts";

/** A file's status, or `undefined` if it is not there, which is common and so costs no exception. */
export function statsOf(file: string): Stats | undefined {
  return unlessMissing(() => statSync(file, { throwIfNoEntry: false }));
}
