import { expect, test } from "vitest";
import { bin } from "../../../../testing/agent.ts";
import { CLIENTS, callAs, hookedProject } from "./project.ts";

const lock = (session, server, filePath, rest) =>
  callAs(session, server, "propose_file_access", { filePath, intent: "asked", ...rest });

test("in every client a session's hooks, tool calls and commands are one agent, in either order", async () => {
  const { session, agent, axis } = hookedProject();
  for (const [index, client] of CLIENTS.entries()) {
    const [me, server] = [session(client), await agent()];
    const [hooked, asked, shelled] = ["hooked", "asked", "shelled"].map((name) => `${client}-${name}.ts`);
    const steps = [() => me.write(hooked, "1\n"), () => lock(me, server, asked, { agentId: `${client}-agent` })];
    for (const step of index % 2 ? steps : steps.reverse()) await step();
    expect((await lock(me, server, hooked)).status).toBe("GRANTED");
    expect(await me.write(asked, "1\n")).toBeUndefined();
    expect((await callAs(me, server, "verify_file_lock", { filePath: asked })).status).toBe("OK");
    await me.shell(`node ${bin("axis.js")} lock ${shelled}`);
  }
  await (await agent("plain")).lock("a.ts");
  const agents = axis("agents", "--json").json.agents.map(({ agentId, locks, hooks }) => [
    agentId,
    locks.length,
    hooks,
  ]);
  expect(agents).toEqual([...CLIENTS.map((client) => [`${client}-agent`, 3, true]), ["plain", 1, undefined]]);
  expect(axis("status").stdout.match(/^.*no hooks/gm)).toEqual([expect.stringContaining("plain")]);
});

test("an agent keeps its locks through /clear and a reconnect, and is told what it holds", async () => {
  const { session, agent, holders } = hookedProject();
  const [ann, bob] = [session(), session()];
  const env = { CLAUDE_CODE_SESSION_ID: ann.id };
  const server = await agent(undefined, { env });
  await lock(ann, server, "a.ts", { agentId: "ann" });
  await bob.write("b.ts", "1\n");
  await ann.clear();
  expect(ann.heard()).toContain("You are ann. Your jobs: none. Your locks: a.ts.");
  expect(await ann.write("a.ts", "1\n")).toBeUndefined();
  expect((await server.call("verify_file_lock", { filePath: "a.ts" })).status).toBe("OK");
  await server.kill();
  expect((await lock(ann, await agent(undefined, { env }), "a.ts")).status).toBe("GRANTED");
  expect(holders()).toEqual({ "a.ts": "ann", "b.ts": "claude-code" });
});

test("the session in a server's environment links it to the hooks, but never merges two connections", async () => {
  const { session, agent } = hookedProject();
  for (const hookFirst of [true, false]) {
    const [ann, file] = [session(), `${hookFirst}.ts`];
    const env = { CLAUDE_CODE_SESSION_ID: ann.id };
    const [own, heir] = [await agent("claude-code", { env }), await agent("claude-code", { env })];
    if (hookFirst) await ann.write(file, "1\n");
    expect((await own.lock(file)).status).toBe("GRANTED");
    expect((await heir.lock(file)).status).toBe("REQUIRES_ORCHESTRATION");
    expect(await ann.write(file, "2\n")).toBeUndefined();
  }
});

test("chats that share a server are two agents, and one chat's two names do not block its hooks", async () => {
  const { session, agent, holders } = hookedProject();
  const [one, two, server] = [session("cursor"), session("cursor"), await agent()];
  await lock(one, server, "a.ts", { agentId: "cursor" });
  expect((await lock(two, server, "a.ts", { agentId: "cursor" })).status).toBe("REQUIRES_ORCHESTRATION");
  await one.write("c.ts", "1\n");
  expect((await lock(one, server, "a.ts", { agentId: "helper" })).status).toBe("REQUIRES_ORCHESTRATION");
  expect((await lock(one, server, "c.ts", { agentId: "helper" })).status).toBe("GRANTED");
  expect(await one.shell("echo 2 | tee a.ts c.ts")).toBeUndefined();
  await one.stop();
  expect(holders()).toEqual({ "a.ts": "cursor", "c.ts": "helper" });
});

test("one sub-agent at a time borrows its parent's lock, and leaves it what it holds", async () => {
  const { session, agent, holders } = hookedProject();
  const [ann, server] = [session(), await agent()];
  await lock(ann, server, "a.ts", { agentId: "ann" });
  await lock(ann, server, "src/**");
  const [one, two] = [await ann.subagent(), await ann.subagent()];
  for (const file of ["a.ts", "b.ts", "src/c.ts"]) {
    expect(await one.write(file, "one's\n")).toBeUndefined();
    expect(await two.write(file, "two's\n")).toContain("DENIED");
  }
  expect(await one.write("src/c.ts", "again\n")).toBeUndefined();
  expect((await callAs(one, server, "guarded_write", { filePath: "a.ts", content: "again\n" })).status).toBe("WRITTEN");
  expect(await ann.write("b.ts", "ann's\n")).toContain("held by claude-code/helper");
  expect(await ann.edit("a.ts", "again", "and again")).toBeUndefined();
  await one.stop();
  expect(holders()).toEqual({ "a.ts": "ann", "b.ts": "ann", "src/**": "ann", "src/c.ts": "ann" });
  expect(await two.write("a.ts", "two's\n")).toBeUndefined();
  await two.write("d.ts", "two's\n");
  await ann.fire("stop", { background_tasks: [] });
  expect(holders()).toEqual({ "a.ts": "ann", "src/**": "ann" });
  expect((await callAs(ann, server, "guarded_write", { filePath: "a.ts", content: "old\n" })).status).toBe("CONFLICT");
});
