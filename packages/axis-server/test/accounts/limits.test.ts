import { expect, test } from "vitest";
import { describeDatabases, firstAccount, personAt } from "../../../../testing/accounts.ts";
import { memberOf, startHub } from "../../../../testing/hub.ts";

const times = (count, send) => Promise.all(Array.from({ length: count }, (_, index) => send(index)));
const having = (status, responses) => responses.filter((response) => response.status === status);

describeDatabases((database) => {
  test("two processes share a key's quota, which other keys and verify do not touch", async (context) => {
    const variables = { ...(await database(context)), AXIS_RATE_LIMIT_PER_MINUTE: "10" };
    const hubs = await Promise.all([startHub(variables), startHub(variables)]);
    const [{ key }, other] = [await hubs[0].member(), await hubs[0].member()];
    const get = (index, tool) => memberOf(hubs[index % 2].url, key).request(`/api/v1/${tool}`);

    expect(having(200, await times(12, () => get(0, "verify")))).toHaveLength(12);
    const responses = await times(30, (index) => get(index, "list_locks"));
    expect([having(200, responses).length, having(429, responses).length]).toEqual([10, 20]);
    for (const { headers } of responses) expect(headers.get("ratelimit-policy")).toBe('"credential";q=10;w=60');
    const [refused] = having(429, responses);
    expect(refused.headers.get("ratelimit")).toBe(`"credential";r=0;t=${refused.headers.get("retry-after")}`);
    expect(await refused.json()).toMatchObject({ status: "ERROR", error: expect.stringContaining("10 a minute") });
    expect((await get(1, "verify")).status).toBe(200);
    expect((await other.request("/api/v1/list_locks")).headers.get("ratelimit")).toMatch(/^"credential";r=9;t=\d+$/);
  });
});

test("strangers are counted by address, which a header changes only behind a trusted proxy", async () => {
  const refusals = async (hub) => {
    const send = (index) =>
      memberOf(hub.url, `sk_sc_${index}`).request("/api/v1/verify", {
        headers: { "x-forwarded-for": `192.0.2.${index}` },
      });
    return having(429, await times(8, send)).length;
  };
  const hub = await startHub({ AXIS_RATE_LIMIT_PER_MINUTE: "5" }, ["--url", "https://axis.example"]);
  expect(await refusals(hub)).toBe(3);
  expect((await fetch(`${hub.url}/team/sign-in`)).status).toBe(429);
  expect((await (await hub.member()).rest("list_locks")).code).toBe(200);
  expect(await refusals(await startHub({ AXIS_RATE_LIMIT_PER_MINUTE: "5" }, ["--trust-proxy", "1"]))).toBe(0);
});

test("every kind of /api response has the headers", async () => {
  const hub = await startHub();
  const { request } = await hub.member();
  const responses = await Promise.all([
    fetch(`${hub.url}/api/mcp`),
    fetch(`${hub.url}/api/auth/oauth2/authorize`, { redirect: "manual" }),
    request("/api/nothing"),
    request("/api/v1/post_job", { method: "POST", body: "{" }),
    request("/api/board", { method: "POST", body: "{" }),
    request("/api/mcp", { method: "POST", body: "{}" }),
  ]);
  for (const { headers, url } of responses)
    expect(headers.has("ratelimit") && headers.has("ratelimit-policy"), url).toBe(true);
});

test("guessing passwords is stopped, even at the right one", async () => {
  const hub = await startHub();
  await firstAccount(hub);
  const guesser = personAt(hub.url);
  expect(
    having(400, await times(24, (index) => guesser.signIn("sam@acme.example", `guess number ${index}`))),
  ).toHaveLength(19);
  const { status, headers, text } = await guesser.signIn("sam@acme.example");
  expect([status, headers.has("retry-after"), guesser.cookie()]).toEqual([429, true, ""]);
  expect(text).toContain("Try again in");
  expect(hub.log()).not.toMatch(/"error"|guess number/);
});
