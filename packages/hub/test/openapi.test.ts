import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { memberOf, startHub } from "../../../testing/hub.ts";
import { operations, populate, sampleFor } from "./samples.ts";

test("the OpenAPI document is valid, and describes what each operation takes and answers", async () => {
  const hub = await startHub();
  const sam = await hub.member();
  const validator = new Validator();
  expect(await validator.validate(await (await fetch(`${hub.url}/openapi.json`)).json())).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  const { paths } = validator.resolveRefs();
  const ajv = addFormats(new Ajv());
  const fits = (schema, value, what) => expect(ajv.validate(schema, value) || ajv.errorsText(), what).toBe(true);

  const codes = new Set();
  async function check(member, name, args, method = "post") {
    const query = new URLSearchParams(
      Object.entries(args).flatMap(([key, all]) =>
        [all ?? []].flat().map((one) => [key, typeof one === "object" ? JSON.stringify(one) : one]),
      ),
    );
    const path = `/api/v1/${name}`;
    const response = await (method === "get"
      ? member.request(`${path}?${query}`)
      : member.request(path, { method: "POST", body: JSON.stringify(args) }));
    const [type] = response.headers.get("content-type").split(";");
    const body = type === "application/json" ? await response.json() : await response.text();
    const what = `${method} ${name} gave ${response.status} ${JSON.stringify(body)}`;
    const described = paths[path][method].responses[response.status]?.content[type];
    expect(described, what).toBeDefined();
    fits(described.schema, body, what);
    codes.add(response.status);
  }

  const jobId = await populate(sam, "hats");
  await check(sam, "release_file_access", { projectName: "shop", agentId: "bob", filePath: "src/a.ts" });
  for (const known of [
    { agentId: "bob", jobId, force: false },
    { agentId: "ann", jobId },
    { agentId: "cat", jobId: "none", filePath: "../x" },
  ]) {
    for (const operation of operations) {
      const args = sampleFor(operation, { text: "caps", ...known });
      fits(
        paths[`/api/v1/${operation.name}`].post.requestBody.content["application/json"].schema,
        args,
        operation.name,
      );
      await check(sam, operation.name, args);
      if (operation.readOnly) await check(sam, operation.name, args, "get");
    }
  }
  await check(sam, "verify", {}, "get");
  await check(sam, "post_job", {});
  await check(memberOf(hub.url, "sk_sc_wrong"), "list_jobs", {});
  expect([...codes].sort()).toEqual([200, 400, 401, 403, 404, 409]);
});
