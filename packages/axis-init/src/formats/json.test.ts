import fc from "fast-check";
import { expect, test } from "vitest";
import { json } from "./json.ts";

const gap = fc.constantFrom("", " ", "\n", "\n  ", "\n\n\t", " // a, }\n", " // padded  \n  ", " /* [b] */ ");
const scalar = fc.constantFrom("1", "null", '"// not a comment"', '"a,}"', "[]", "{}", "[1, 2,]");

/** An object as people type them: any spacing, comments anywhere, perhaps a trailing comma. */
const object = (value) =>
  fc
    .tuple(fc.array(fc.tuple(gap, value, gap), { minLength: 1, maxLength: 3 }), fc.boolean(), gap)
    .map(([members, comma, end]) => {
      const body = members.map(([before, item, after], index) => `${before}"k${index}": ${item}${after}`).join(",");
      return `{${body}${comma ? `,${end}` : ""}}`;
    });
const document = fc
  .tuple(gap, object(object(scalar)), gap, fc.constantFrom("\n", "\r\n"))
  .map(([before, body, after, eol]) => (before + body + after).replaceAll("\n", eol));

test("adding a value changes nothing else, and removing it gives back every byte", () => {
  const paths = fc.constantFrom(["axis"], ["k0", "axis"], ["new", "deep", 0]);
  fc.assert(
    fc.property(document, paths, (text, path) => {
      const added = json.set(text, path, { args: ["x"] });
      expect(json.get(added, path)).toEqual({ args: ["x"] });
      if (text.includes("\r\n")) expect(added).not.toMatch(/[^\r]\n/);
      expect(json.remove(added, path)).toBe(text);
    }),
    { numRuns: 2000 },
  );
});

test("removing any member keeps the other members and every comment", () => {
  const comments = (text) => text.match(/\/\/ [ap]|\/\* /g);
  fc.assert(
    fc.property(object(scalar), fc.nat(2), (body, index) => {
      const text = `{"other": 1, "list": ${body}}`;
      const { [`k${index}`]: _, ...rest } = json.get(text, ["list"]);
      const removed = json.remove(text, ["list", `k${index}`]);
      expect(json.get(removed, ["list"]) ?? {}).toEqual(rest);
      expect(comments(removed)).toEqual(comments(text));
    }),
    { numRuns: 2000 },
  );
});

test("an addition follows the file's indentation, after the comment on the line before", () => {
  expect(json.set('{\n\t"a": 1 // why\n}\n', ["b"], [2])).toBe('{\n\t"a": 1, // why\n\t"b": [\n\t\t2\n\t]\n}\n');
});

test("of two equal keys, the one that clients read is edited", () => {
  expect(JSON.parse(json.set('{"s": {"a": 1}, "s": {"b": 2}}', ["s", "c"], 3))).toEqual({ s: { b: 2, c: 3 } });
});
