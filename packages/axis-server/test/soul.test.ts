import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchProject } from "../../../testing/agent.ts";
import { scratchDir, writeFiles } from "../../../testing/scratch.ts";

test("one call gives an agent back the project, its jobs and its locks", async () => {
  const ann = await scratchProject().agent("ann");
  expect((await ann.call("get_project_soul")).markdown).toContain("Still the template");
  await ann.call("update_project_soul", { context: "A shop.", conventions: "Tabs." });
  const { jobId } = await ann.call("post_job", { title: "Checkout", files: ["cart.ts"], claim: true });
  const { markdown } = await ann.call("get_project_soul");
  expect(markdown).toMatch(/^A shop\.\n\nTabs\.\n\n# Board: app/);
  expect(markdown).toContain(`Your jobs: ${jobId} “Checkout”. Your locks: cart.ts.`);
});

test("soul files are read as people save them, and keep their line ends", async () => {
  const project = scratchProject({
    ".axis/instructions/Context.MD": Buffer.from("\ufeffCafé shop\r\n", "utf16le"),
    ".axis/instructions/conventions.md": "\ufeffTabs\r\nalways",
  });
  const ann = await project.agent("ann");
  expect((await ann.call("get_project_soul")).markdown).toMatch(/^Café shop\n\nTabs/);
  await ann.call("update_context", { filename: "conventions.md", content: "No semicolons", append: true });
  const saved = readFileSync(join(project.root, ".axis/instructions/conventions.md"), "utf8");
  expect(saved).toMatch(/Tabs\r\nalways\r\nNo semicolons\r\n$/);
});

test("a long file is read in pages, and never crowds the board out of the soul", async () => {
  const text = Array.from({ length: 9000 }, (_, line) => `line ${line}\n`).join("");
  const ann = await scratchProject({ ".axis/instructions/context.md": text }).agent("ann");
  expect((await ann.call("get_project_soul")).markdown).toContain("# Board: app");
  let all = "";
  for (let cursor = "0"; cursor; ) {
    const { markdown } = await ann.call("read_context", { filename: "context.md", cursor });
    cursor = /cursor "(\d+)"\]$/.exec(markdown)?.[1];
    all += markdown.replace(/\n\[\d+ more.*$/, "");
  }
  expect(all).toBe(text);
});

test("a filename stays inside its folder, and secrets and ignored files stay unread", async () => {
  const project = scratchProject({
    ...{ "docs/guide.md": "the guide", "docs/.env": "SECRET", "docs/private.md": "SECRET", ".env": "SECRET" },
    ...{ ".gitignore": "private.md", ".axis/instructions/context.md": "" },
  });
  const outside = scratchDir();
  writeFiles(outside, { "x.md": "SECRET" });
  symlinkSync(outside, join(project.root, ".axis/instructions/out"));
  symlinkSync(".env", join(project.root, "docs/alias.md"));
  writeFiles(project.root, { ".axis/instructions/.env": "SECRET" });
  symlinkSync(".env", join(project.root, ".axis/instructions/alias.md"));
  const ann = await project.agent("ann");
  expect((await ann.call("read_context", { filename: "docs/guide.md" })).markdown).toBe("the guide");
  const escapes = ["../../.env", "..\\axis.json", join(outside, "x.md"), "out/x.md", "docs/../../.env"];
  for (const filename of [...escapes, "docs/.env", "docs/alias.md", "docs/private.md", "alias.md", "missing.md"]) {
    expect((await ann.call("read_context", { filename })).status, filename).toBe("ERROR");
  }
  for (const filename of escapes)
    expect((await ann.call("update_context", { filename, content: "x" })).status).toBe("ERROR");
  expect(readFileSync(join(outside, "x.md"), "utf8")).toBe("SECRET");
});

test("an ignored document stays unread when git cannot be asked", async () => {
  const project = scratchProject({ "docs/private.md": "SECRET", ".gitignore": "private.md" });
  const ann = await project.agent("ann", { env: { PATH: scratchDir() } });
  expect((await ann.call("read_context", { filename: "docs/private.md" })).status).toBe("ERROR");
});

test("a soul file that a peer has locked is not overwritten", async () => {
  const project = scratchProject();
  const [ann, bob] = await Promise.all([project.agent("ann"), project.agent("bob")]);
  await ann.lock(".axis/instructions/context.md");
  expect((await bob.call("update_project_soul", { context: "mine" })).status).toBe("DENIED");
  expect((await ann.call("update_project_soul", { context: "mine" })).status).toBe("UPDATED");
});

test("the board and the soul's files are resources", async () => {
  const { client, call } = await scratchProject({ ".axis/instructions/my notes.md": "noted" }).agent("ann");
  await call("post_job", { title: "Checkout" });
  const { resources } = await client.listResources();
  expect(resources.map(({ uri }) => uri)).toEqual(["mcp://context/current", "context://local/my%20notes.md"]);
  const texts = await Promise.all(
    resources.map(async ({ uri }) => (await client.readResource({ uri })).contents[0].text),
  );
  expect(texts).toEqual([expect.stringContaining("“Checkout”"), "noted"]);
  await expect(client.readResource({ uri: "context://local/../../README.md" })).rejects.toThrow("inside the folder");
});

test("a file in a legacy encoding can be replaced, but is not damaged by an addition", async () => {
  const saved = Buffer.from("Café shop\n", "latin1");
  const project = scratchProject({ ".axis/instructions/context.md": saved });
  const ann = await project.agent("ann");
  const change = { filename: "context.md", content: "More" };
  expect((await ann.call("update_context", { ...change, append: true })).error).toContain("Save it as UTF-8");
  expect(readFileSync(join(project.root, ".axis/instructions/context.md"))).toEqual(saved);
  expect((await ann.call("update_context", change)).status).toBe("UPDATED");
});

test("a soul file that cannot be shown is named, and the rest still comes", async () => {
  const project = scratchProject({ ".axis/instructions/context.md": "A shop.", "CONTRIBUTING.md": "Tabs." });
  symlinkSync("../../CONTRIBUTING.md", join(project.root, ".axis/instructions/conventions.md"));
  const { markdown } = await (await project.agent("ann")).call("get_project_soul");
  expect(markdown).toMatch(/^A shop\.\n\n> Not shown: conventions\.md is a symlink.*\n\n# Board: app/);
});
