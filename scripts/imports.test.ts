import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchRepo } from "../testing/scratch.ts";

const at = (path) => join(import.meta.dirname, "..", path);
const foldersIn = (path) =>
  readdirSync(at(path), { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

/** What each of core's parts may import. `.` is the files that they all share. */
const PARTS = {
  catalog: ["actions", "board", "hub", "memory", "models", "search", "store", "workspace", "zod"],
  actions: ["board", "hub", "memory", "models", "search", "store", "workspace"],
  hub: ["board", "store", "workspace"],
  memory: ["models", "search", "store", "workspace"],
  search: ["models", "store", "workspace"],
  board: ["store"],
  models: ["store"],
  workspace: ["store"],
  store: [],
  ".": [],
};
const PACKAGES = {
  "axis-server": ["axis-init", "core", "hub", "mcp"],
  hub: ["core", "mcp"],
  mcp: ["core"],
  "axis-init": ["core"],
  web: ["core"],
};

const nameOf = (folder) => JSON.parse(readFileSync(at(`packages/${folder}/package.json`), "utf8")).name;

/** `[folder, what it imports, whether it may]` */
function* imports() {
  const others = (own) => foldersIn("packages").filter((name) => name !== own);
  for (const part of [".", ...foldersIn("packages/core/src")]) {
    const folder = join("core/src", part);
    for (const other of foldersIn("packages/core/src").filter((name) => name !== part))
      yield [folder, `${part === "." ? "." : ".."}/${other}/file.ts`, PARTS[part].includes(other)];
    for (const zod of ["zod", "zod/mini"]) yield [folder, zod, PARTS[part].includes("zod")];
    for (const other of others("core")) yield [folder, `${nameOf(other)}/file`, false];
    yield [folder, "../../../mcp/src/file.ts", false];
    yield [folder, "@modelcontextprotocol/sdk/types.js", false];
  }
  for (const own of others("core")) {
    const folder = `${own}/src`;
    for (const other of others(own)) {
      yield [folder, `${nameOf(other)}/errors`, PACKAGES[own].includes(other)];
      yield [folder, `../../${other}/src/errors.ts`, false];
    }
    yield [folder, "@modelcontextprotocol/sdk/server/index.js", own === "mcp"];
  }
  for (const part of foldersIn("packages/core/src")) {
    yield ["axis-init/src", `@axis/core/${part}/file`, part === "workspace"];
    yield ["web/src", `@axis/core/${part}/file`, part === "board" || part === "store"];
  }
  yield ["web/src", "node:fs/promises", false];
}

test("the linter refuses every import that points the wrong way, and no other", () => {
  const files = { "biome.json": readFileSync(at("biome.json")), ".gitignore": "" };
  const wrong = [];
  const described = new Map();
  for (const [folder, source, isAllowed] of imports()) {
    for (const code of [`export * from "${source}";`, `await import("${source}");`]) {
      const file = `packages/${folder}/planted-${described.size}.ts`;
      files[file] = code;
      described.set(file, `${folder}: ${code}`);
      if (!isAllowed) wrong.push(described.get(file));
    }
  }
  const biome = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
  const args = [biome, "lint", "--reporter=github", "--max-diagnostics=none"];
  const { stdout } = spawnSync(process.execPath, args, { cwd: scratchRepo(files), encoding: "utf8" });
  const refused = [...stdout.matchAll(/noRestrictedImports,file=[^,]*?(packages\/[^,]+)/g)];
  expect(new Set(refused.map(([, file]) => described.get(file)))).toEqual(new Set(wrong));
});
