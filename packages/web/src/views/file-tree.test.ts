import fc from "fast-check";
import { expect, test } from "vitest";
import { fileTree } from "./file-tree.ts";

const pathsIn = ({ folders, files }, above = "") => [
  ...folders.flatMap((folder) => pathsIn(folder, `${above}${folder.name}/`)),
  ...files.map(({ name }) => above + name),
];

test("a chain of lone folders is one row, and subtrees and resources are leaves", () => {
  const tree = fileTree(["a/b/c/x.ts", "a/b/c/d/**", "resource:db/main"].map((filePath) => ({ filePath })));
  expect(tree).toMatchObject({
    folders: [{ name: "a/b/c", files: [{ name: "x.ts" }, { name: "d/**" }] }],
    files: [{ name: "resource:db/main" }],
  });
});

test("reading down the tree gives back every path", () => {
  const path = fc.array(fc.constantFrom("a", "b", "__proto__", "**"), { minLength: 1, maxLength: 5 });
  const property = fc.property(fc.array(path), (paths) => {
    const items = paths.map((names) => ({ filePath: names.join("/") }));
    expect(pathsIn(fileTree(items)).sort()).toEqual(items.map(({ filePath }) => filePath).sort());
  });
  fc.assert(property, { seed: 6 });
});
