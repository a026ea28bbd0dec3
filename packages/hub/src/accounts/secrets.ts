import { hash, randomBytes } from "node:crypto";

/** Names a record. It is no secret. */
export function newId(kind: string): string {
  return `${kind}_${randomBytes(8).toString("hex")}`;
}

/** 192 random bits, in hex so that a double click selects all of it. */
export function newSecret(): string {
  return randomBytes(24).toString("hex");
}

/** What is stored of a key, a token or a link. They are random, so a slow hash would add nothing. */
export function fingerprint(secret: string): string {
  return hash("sha256", secret, "base64url");
}
