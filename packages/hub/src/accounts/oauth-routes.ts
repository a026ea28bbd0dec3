import { limits } from "@axis/core/limits";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { AUTH_PATH } from "./paths.ts";
import type { Site } from "./site.ts";

const METADATA = "/.well-known/oauth-authorization-server";

/** The endpoints of better-auth that OAuth clients need. Its others are reached only through the hub's own forms. */
export function oauthRoutes(site: Site): Hono {
  const handle = async ({ req }: Context): Promise<Response> => (await site.auth(req.raw)).handle(req.raw);
  return (
    new Hono()
      .use(`${AUTH_PATH}/*`, bodyLimit({ maxSize: limits.formBytes }))
      .post(`${AUTH_PATH}/oauth2/register`, async (context) => {
        // Anyone may register, and the hub fetches no address that a stranger names.
        const client = await context.req.raw
          .clone()
          .json()
          .catch(() => undefined);
        if (!Object(client).jwks_uri) return handle(context);
        return context.json({ error: "invalid_client_metadata", error_description: "jwks_uri is not supported" }, 400);
      })
      .on(
        ["GET", "POST"],
        ["authorize", "token", "revoke", "introspect"].map((name) => `${AUTH_PATH}/oauth2/${name}`),
        handle,
      )
      .on("GET", ["/.well-known/oauth-protected-resource/*", METADATA + AUTH_PATH], handle)
      // Clients of MCP's 2025-03-26 revision look only here.
      .get(METADATA, (context) => context.redirect(METADATA + AUTH_PATH))
  );
}
