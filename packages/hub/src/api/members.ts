import { document, listOf, path } from "@axis/core/catalog/fields";
import { AxisError } from "@axis/core/errors";
import { Hono, type Context as HttpContext } from "hono";
import { z } from "zod";
import { orgSpaces } from "../documents.ts";
import type { Hub } from "../hub.ts";
import { acceptSoul } from "../soul.ts";
import { parseCall, parseSent, projectRef } from "./board-calls.ts";
import { readBody } from "./body.ts";
import type { ApiEnv } from "./gate.ts";
import { answerSpaceCall } from "./memory.ts";

const soulUpload = z.object({ project: projectRef, files: listOf(z.object({ path, content: document })) });

/** The private routes, for Axis on a member's machine. They change with Axis, and no other program should use them. */
export function memberRoutes(hub: Hub): Hono<ApiEnv> {
  return new Hono<ApiEnv>()
    .post("/board", (c) =>
      withJson(c, (body) => {
        const call = parseCall(body);
        c.set("action", call.method);
        return hub.boardFor(c.var.visit).call(call, call.waitMs ? c.req.raw.signal : undefined);
      }),
    )
    .post("/memory", (c) =>
      withJson(c, async (body) => ({
        result: await answerSpaceCall(orgSpaces(hub.store, c.var.visit.member.org.id), body),
      })),
    )
    .post("/soul", (c) =>
      withJson(c, (body) => {
        const { project, files } = parseSent(soulUpload, body);
        return acceptSoul(hub, c.var.visit.member, project, files);
      }),
    );
}

/** Answers JSON with JSON. What `answer` throws is left to the app. */
export async function withJson(c: HttpContext, answer: (body: unknown) => Promise<object>): Promise<Response> {
  const bytes = await readBody(c);
  if (bytes instanceof Response) return bytes;
  let body: unknown;
  try {
    body = JSON.parse(bytes.toString());
  } catch {
    throw new AxisError("The body is not JSON.");
  }
  return c.json(await answer(body));
}
