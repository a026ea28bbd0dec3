import { existsSync, mkdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { git, scratchDir, scratchRepo, writeFiles } from "../../../testing/scratch.ts";
import { ALL, machine, read, readJson, tree } from "./machine.ts";

test("the soul starts from what the repo shows, and no name is pinned", async () => {
  const root = scratchRepo({
    "package.json": '\ufeff{"name": "shop", "description": "Sells hats.", "scripts": {"test": "vitest"}}',
    "pnpm-lock.yaml": "",
    "src/a.ts": "",
    "src/b.tsx": "",
    "tools/c.py": "",
  });
  await machine().init(join(root, "src"));
  expect(read(root, ".axis/instructions/context.md")).toMatch(/# shop.*Sells hats.*TypeScript, Python/s);
  expect(read(root, ".axis/instructions/conventions.md")).toContain("`pnpm test`");
  expect(readJson(root, ".axis/axis.json")).toEqual({});
});

test("clients are wired when the repo or the machine shows them, or they are named", async () => {
  const root = scratchRepo({ ".cursorrules": "" });
  const { init, home } = machine();
  writeFiles(home, { ".codex/auth.json": "", ".config/Claude/config.json": "" });
  expect((await init(root, "-n", "--client", "Gemini CLI")).clients).toEqual(["claude", "cursor", "codex", "gemini"]);
  expect((await init(root, "-n", "--no-detect")).clients).toEqual(["claude"]);
});

test("--dry-run writes nothing anywhere", async () => {
  const root = scratchRepo();
  const { run, home } = machine();
  const before = tree(root);
  expect((await run(root, "--dry-run", "--user", ...ALL)).stdout).toMatch(/create +\.mcp\.json/);
  expect([tree(root), tree(home)]).toEqual([before, {}]);
});

test("apps with one list for all repos get an entry for each, with absolute paths", async () => {
  const [one, two] = [scratchRepo(), scratchRepo()];
  const { init, home, dist } = machine({ onPath: true });
  mkdirSync(join(home, ".codeium/windsurf"), { recursive: true });
  await init(one, "--client", "claude-desktop");
  const { files } = await init(two, "--client", "claude-desktop");
  const lists = files.map(({ file }) => file).filter((file) => file.startsWith(home));
  const args = () => lists.map((file) => Object.values(readJson("/", file).mcpServers).map(({ args }) => args));
  const [first, second] = [one, two].map((root) => [join(dist, "axis-server.js"), root]);
  expect(args()).toEqual([
    [first, second],
    [first, second],
  ]);
  await init(one, "--remove");
  expect(args()).toEqual([[second], [second]]);
});

test("--remove --client takes out that client alone", async () => {
  const root = scratchRepo();
  const { init } = machine();
  await init(root);
  const before = tree(root);
  await init(root, "--client", "cursor");
  await init(root, "--remove", "--client", "cursor");
  expect(tree(root)).toEqual(before);
});

test("--no-hooks installs none", async () => {
  const root = scratchRepo();
  expect((await machine().init(root, "--no-hooks", ...ALL)).code).toBe(0);
  expect(JSON.stringify(tree(root))).not.toContain("axis-hook");
});

test("--user moves the hooks to the user's settings, where later repos find them", async () => {
  const [root, later] = [scratchRepo(), scratchRepo()];
  const { init, home } = machine();
  await init(root, ...ALL);
  await init(root, "--user", ...ALL);
  await init(later, ...ALL);
  expect(JSON.stringify([tree(root), tree(later)])).not.toContain("axis-hook");
  const files = [
    ".claude/settings.json",
    ".cursor/hooks.json",
    ".codex/hooks.json",
    ".gemini/settings.json",
    ".copilot/hooks/axis.json",
  ];
  for (const name of files) expect(read(home, name)).toContain("axis-hook.cjs");

  const elsewhere = scratchDir();
  await init(elsewhere, "--remove", "--user");
  expect(files.filter((name) => existsSync(join(home, name)))).toEqual([]);
  expect(tree(elsewhere)).toEqual({});
});

test("--memory adds the toolset, its folders and one line of protocol, for good", async () => {
  const root = scratchRepo({ ".axis/axis.json": '{"Toolsets": "account"}' });
  const { init } = machine();
  await init(root);
  const lines = read(root, "AGENTS.md").split("\n").length;
  await init(root, "--memory");
  await init(root);
  expect(readJson(root, ".axis/axis.json")).toEqual({ Toolsets: ["account", "memory"] });
  expect(read(root, "AGENTS.md").split("\n")).toHaveLength(lines + 1);
  for (const bucket of ["knowledge", "memory", "state", "skills"])
    expect(existsSync(join(root, ".axis", bucket))).toBe(true);
});

test("--hub pins the hub and a name for the team's clones, and keeps a name that is there", async () => {
  const [root, named] = [scratchRepo(), scratchRepo({ ".axis/axis.json": '{"projectName": "shop", "orgId": "old"}' })];
  const { init } = machine();
  await init(root, "--hub", "https://hub.example/api/v1/");
  await init(named, "--hub", "https://hub.example", "--org", "acme");
  expect(readJson(root, ".axis/axis.json")).toEqual({
    project: expect.stringMatching(/^[0-9a-f]{6}\/app$/),
    hub: "https://hub.example",
  });
  expect(readJson(named, ".axis/axis.json")).toEqual({
    projectName: "shop",
    orgId: "acme",
    hub: "https://hub.example",
  });
});

test("--hub names a repo after its origin, and never gives two unrelated repos one name", async () => {
  const roots = [scratchRepo(), scratchRepo(), scratchRepo()];
  git(roots[0], "remote", "add", "origin", "git@git.example:Acme/shop.git");
  for (const root of roots) await machine().init(root, "--hub", "https://hub.example");
  const names = roots.map((root) => readJson(root, ".axis/axis.json").project);
  expect(names[0]).toBe("acme/shop");
  expect(names[1]).not.toBe(names[2]);
});

test("--http wires clients to the hub with no key, and a plain run leaves them so", async () => {
  const keysSent = [];
  const hub = createServer((request, response) => {
    keysSent.push(request.headers.authorization);
    response.writeHead(401, { "www-authenticate": "Bearer" }).end();
  });
  await new Promise((resolve) => hub.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => hub.close());
  const base = `http://127.0.0.1:${hub.address().port}`;
  const url = `${base}/api/mcp`;
  const root = scratchRepo();
  const before = tree(root);
  const { init, env } = machine({ onPath: true });
  env.AXIS_API_KEY = "sk_sc_secret";

  await init(root, ...ALL);
  expect((await init(root, "--hub", base, "--http", ...ALL)).handshakes).toMatchObject([{ endpoint: url, ok: true }]);
  expect(readJson(root, ".mcp.json").mcpServers.axis).toEqual({ type: "http", url });
  expect(readJson(root, ".gemini/settings.json").mcpServers.axis).toEqual({ httpUrl: url });
  expect(parseToml(read(root, ".codex/config.toml")).mcp_servers.axis).toEqual({ url });
  expect(read(root, "AGENTS.md")).toContain(`\`projectName\` "${readJson(root, ".axis/axis.json").project}"`);
  const wired = tree(root);
  expect(JSON.stringify(wired)).not.toMatch(/sk_sc_|API_KEY/);
  expect(keysSent).toEqual([undefined]);

  await init(root);
  expect(tree(root)).toEqual(wired);
  await init(root, "--memory");
  await init(root);
  expect(readJson(root, ".mcp.json").mcpServers.axis.url).toBe(`${url}?toolsets=memory`);
  await init(root, "--remove");
  expect(tree(root)).toEqual(before);
});

test.each([
  [["--client", "emacs"], 2, /Choose from claude, cursor/],
  [["--project", " "], 2, /1 to 100 characters/],
  [["--remove", "--memory"], 2, /cannot be used with/],
  [["--user", "--no-hooks"], 2, /cannot be used with/],
  [["--http"], 1, /--hub URL/],
  [["--hub", "hub.example"], 1, /http or https/],
  [["--hub", "https://me:secret@hub.example"], 1, /no password/],
  [["missing"], 1, /missing is not a folder/],
])("%j is refused with its cause", async (args, code, cause) => {
  const root = scratchRepo();
  expect(await machine().run(root, ...args)).toMatchObject({ code, stderr: expect.stringMatching(cause) });
  expect(git(root, "status", "--porcelain")).toBe("");
});
