import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "./edits.ts";

test("an edit leaves every other byte as it was, valid text or not", () => {
  const bytes = fc.uint8Array({ min: 0x80, max: 0xfd });
  fc.assert(
    fc.property(bytes, bytes, fc.string(), (before, after, replacement) => {
      const edited = applyEdits(Buffer.concat([before, Buffer.from("old"), after]), [{ old: "old", new: replacement }]);
      return edited.equals(Buffer.concat([before, Buffer.from(replacement), after]));
    }),
  );
});

test.each(["utf8", "utf16le"])("an edit written with LF fits a %s file with a BOM and CRLF", (encoding) => {
  const edited = applyEdits(Buffer.from("\ufeffa\r\nb\r\nc\r\n", encoding), [{ old: "a\nb", new: "é\nb\nb" }]);
  expect(edited.toString(encoding)).toBe("\ufeffé\r\nb\r\nb\r\nc\r\n");
});

test("an edit does not mix UTF-8 into a file of another encoding", () => {
  const latin1 = Buffer.from("café = 1", "latin1");
  expect(() => applyEdits(latin1, [{ old: "1", new: "'thé'" }])).toThrow("not UTF-8");
  expect(() => applyEdits(latin1, [{ old: "café", new: "tea" }])).toThrow("not UTF-8");
});
