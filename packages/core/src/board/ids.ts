import { randomUUID } from "node:crypto";

/** Random hex digits, up to 12. */
export function randomId(length = 12): string {
  return randomUUID().slice(-length);
}

/** A job's id: short, and starting with a letter so that no client takes it for a number. */
export function randomJobId(): string {
  const id = randomId(6);
  return /^[a-f]/.test(id) ? id : randomJobId();
}
