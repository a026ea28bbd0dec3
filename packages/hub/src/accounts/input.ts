import { limits } from "@axis/core/limits";
import type { Context } from "hono";
import { readBody } from "../api/body.ts";
import { failure } from "../api/responses.ts";

/** As it is, in a form or a query, and in JSON. */
const NUL = /\0|%00|\\u0000/;

/** The body of a form or an OAuth request, or the response that refuses it. PostgreSQL takes no NUL, even to compare. */
export async function readSmallBody(context: Context): Promise<string | Response> {
  const body = context.req.method === "POST" ? await readBody(context, limits.formBytes) : "";
  if (body instanceof Response) return body;
  const text = body.toString();
  return NUL.test(context.req.url + text) ? failure(400, "The request must not contain a NUL character.") : text;
}
