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
