import { limits } from "@axis/core/limits";
import type { Context as HttpContext } from "hono";
import { failure } from "./responses.ts";

/** A request's body, or the 413 that refuses it. One that says its length is refused unread. */
export async function readBody(c: HttpContext, mostBytes: number = limits.messageBytes): Promise<Buffer | Response> {
  const length = c.req.header("content-length");
  if (length !== undefined)
    return Number(length) > mostBytes ? tooLarge(mostBytes) : Buffer.from(await c.req.arrayBuffer());
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of c.req.raw.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > mostBytes) return tooLarge(mostBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function tooLarge(mostBytes: number): Response {
  return failure(413, `The request is over the limit of ${mostBytes} bytes.`);
}
