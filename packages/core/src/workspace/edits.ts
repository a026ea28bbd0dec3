import { isAscii, isUtf8 } from "node:buffer";
import { AxisError } from "../errors.ts";
import { quote } from "../wording.ts";
import { withLineEndsOf } from "./text.ts";

export interface Edit {
  old: string;
  new: string;
}

/** Applies edits in order. It works on bytes, so that all else stays as it was, whatever the file's encoding. */
export function applyEdits(original: Buffer, edits: Edit[]): Buffer {
  const encoding = original[0] === 0xff && original[1] === 0xfe ? "utf16le" : "utf8";
  const sample = original.subarray(0, 64 * 1024).toString(encoding);
  const isLegacy = encoding === "utf8" && !isUtf8(original);
  return edits.reduce((bytes, edit, index) => {
    // Models write "\n" whatever the file has.
    const old = [withLineEndsOf(sample, edit.old), edit.old].find((text) => bytes.includes(text, 0, encoding));
    const which = `Edit ${index + 1}: ${quote(edit.old, 80)}`;
    if (isLegacy && !isAscii(Buffer.from(edit.old + edit.new))) {
      throw new AxisError(
        `${which} needs more than ASCII, and the file is not UTF-8. Convert it; nothing was written.`,
      );
    }
    if (old === undefined) throw new AxisError(`${which} is not in the file. Read it again; nothing was written.`);
    const start = bytes.indexOf(old, 0, encoding);
    if (bytes.lastIndexOf(old, undefined, encoding) !== start) {
      throw new AxisError(`${which} is in the file more than once. Quote more around it; nothing was written.`);
    }
    const replacement = Buffer.from(withLineEndsOf(sample, edit.new), encoding);
    return Buffer.concat([
      bytes.subarray(0, start),
      replacement,
      bytes.subarray(start + Buffer.byteLength(old, encoding)),
    ]);
  }, original);
}
