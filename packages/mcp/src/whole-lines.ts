import { Transform } from "node:stream";

const NEWLINE = 0x0a;
const END_BYTES = 200;

/**
 * Passes on one whole line at a time, and drops any that is over `most` bytes, giving `onTooLong` its two ends.
 * Left to itself, the SDK copies a long line again for every chunk, and hangs up on one that is too long.
 */
export function wholeLines(most: number, onTooLong: (head: string, tail: string) => void): Transform {
  let parts: Buffer[] = [];
  let size = 0;
  let head = "";
  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
        const part = chunk.subarray(start, end);
        start = end;
        parts.push(part);
        size += part.length;
        if (size > most) {
          const kept = Buffer.concat(parts);
          head ||= kept.toString("utf8", 0, END_BYTES);
          parts = [Buffer.from(kept.subarray(-END_BYTES))];
        }
        if (part.at(-1) !== NEWLINE) continue;
        const line = parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts);
        if (size > most) onTooLong(head, line.toString());
        else this.push(line);
        [parts, size, head] = [[], 0, ""];
      }
      done();
    },
  });
}
