import { expect, test } from "vitest";
import { scratchProject } from "../../../../testing/agent.ts";
import { startHub } from "../../../../testing/hub.ts";

const toolset = { AXIS_TOOLSETS: "account" };
const counts = { jobs: { todo: 1, in_progress: 1, done: 0, cancelled: 0 }, agents: 1, locks: 2 };

async function busyAgent(variables) {
  const agent = await scratchProject(undefined, { ...toolset, ...variables }).agent("ann");
  await agent.call("post_job", { title: "later" });
  await agent.call("post_job", { title: "now", claim: true, files: ["a.ts", "b.ts"] });
  return agent;
}

test("with no hub, the tools count the board and name no account", async () => {
  const { call } = await busyAgent();
  expect(await call("get_usage_stats")).toEqual({ projectName: "app", ...counts });
  expect(await call("get_subscription_status")).toEqual({
    plan: "self-hosted",
    mode: "local",
    message: expect.any(String),
  });
  expect((await (await scratchProject().agent()).call("get_usage_stats")).error).toContain("account toolset");
});

test("on a hub, stdio and REST both tell the org, the user and the quota that is left", async () => {
  const hub = await startHub({ AXIS_RATE_LIMIT_PER_MINUTE: "500" });
  const sam = await hub.member();
  const { call } = await busyAgent(sam.env);
  const account = { plan: "self-hosted", mode: "hub", org: { name: "acme" }, user: { email: "sam@acme.example" } };
  expect(await call("get_subscription_status")).toMatchObject({ ...account, hub: hub.url });
  expect(await call("get_usage_stats")).toMatchObject({ ...counts, rateLimit: { perMinute: 500 } });
  expect(await sam.rest("get_subscription_status")).toMatchObject(account);
  const [first, second] = [await sam.rest("get_usage_stats"), await sam.rest("get_usage_stats")];
  expect(second).toMatchObject({ ...counts, rateLimit: { remaining: first.rateLimit.remaining - 1 } });

  await hub.stop();
  expect((await call("get_subscription_status")).error).toContain("is not available");
});
