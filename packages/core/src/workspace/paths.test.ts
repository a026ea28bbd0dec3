import { sep } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchRepo } from "../../../../testing/scratch.ts";
import { AxisError } from "../errors.ts";
import { coveringKeys, covers } from "../lock-key.ts";
import { checkoutAt } from "./checkout.ts";
import { locate } from "./paths.ts";

const segment = fc
  .string({ unit: fc.constantFrom(..."aZ9 ._-[]?%'éßΣİ日"), minLength: 1, maxLength: 6 })
  .filter((name) => !/^\.\.?$/.test(name));
const segments = fc.array(segment, { minLength: 1, maxLength: 4 });

test("respelling a path never changes its key, with a checkout or without", () => {
  const checkout = checkoutAt(scratchRepo());
  const separator = fc.constantFrom("/", "\\", "//", "/./", "/x/../");
  const disguise = fc.constantFrom(
    (text) => text,
    (text) => text.toUpperCase(),
    (text) => text.toLowerCase(),
    (text) => text.normalize("NFD"),
  );
  fc.assert(
    fc.property(segments, separator, disguise, (names, between, respell) => {
      const { key } = locate(checkout, names.join("/"));
      const spelling = respell(`./${names.join(between)}`);
      const keys = [
        locate(checkout, spelling),
        locate(checkout, `${checkout.root}/${spelling}`),
        locate(undefined, spelling),
      ];
      expect(keys.map((each) => each.key)).toEqual([key, key, key]);
    }),
    { numRuns: 500 },
  );
});

test("any text is rejected, or stands for something inside the repo", () => {
  const checkout = checkoutAt(scratchRepo());
  const text = fc.string({
    unit: fc.constantFrom("..", ".", "/", "\\", "a", "*", "**", ".git", "~", "c:", "app"),
    minLength: 1,
  });
  fc.assert(
    fc.property(text, (spelling) => {
      try {
        const { file, path } = locate(checkout, spelling);
        return (
          (file + sep).startsWith(checkout.root + sep) && !path.split("/").some((name) => [".git", ".."].includes(name))
        );
      } catch (error) {
        return error instanceof AxisError && error.kind === "rejected";
      }
    }),
    { numRuns: 2000 },
  );
});

test("the covering keys of a key are exactly those that cover it", () => {
  const key = fc.tuple(fc.array(fc.constantFrom("a", "ab", "b"), { maxLength: 3 }), fc.constantFrom("**", "a"));
  fc.assert(
    fc.property(key, key, (...pair) => {
      const [outer, inner] = pair.map(([folders, last]) => locate(undefined, [...folders, last].join("/")).key);
      return coveringKeys(inner).includes(outer) === covers(outer, inner);
    }),
    { numRuns: 500 },
  );
});
