import { iso } from "@axis/core/wording";
import { PER_CREDENTIAL } from "../limiter/quota.ts";
import type { Db } from "./schema.ts";

const DAY_MS = 86_400_000;

/** Deletes what has run out, so that neither time nor strangers fill the database. */
export async function pruneAccounts(db: Db): Promise<void> {
  const now = Date.now();
  for (const table of ["session", "verification", "oauthAccessToken", "oauthRefreshToken"] as const) {
    await db.deleteFrom(table).where("expiresAt", "<", iso(now)).execute();
  }
  await db.deleteFrom("links").where("expiresAt", "<", now).execute();
  // A credential's last window stays, since it tells when that was last used.
  await db
    .deleteFrom("quotas")
    .where("policy", "!=", PER_CREDENTIAL)
    .where("endsAt", "<", now - DAY_MS)
    .execute();
  await db
    .deleteFrom("oauthClient")
    .where("createdAt", "<", iso(now - 30 * DAY_MS))
    .where("clientId", "not in", db.selectFrom("oauthConsent").select("clientId"))
    .execute();
}
