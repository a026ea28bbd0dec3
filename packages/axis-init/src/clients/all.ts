import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { claude } from "./claude.ts";
import { claudeDesktop } from "./claude-desktop.ts";
import type { Client } from "./client.ts";
import { codex } from "./codex.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { vscode } from "./vscode.ts";
import { windsurf } from "./windsurf.ts";

export const CLIENTS: readonly Client[] = [claude, cursor, codex, vscode, gemini, windsurf, claudeDesktop];

export function isInUse(client: Client, root?: string): boolean {
  return client.signs().some((sign) => (isAbsolute(sign) ? existsSync(sign) : root && existsSync(join(root, sign))));
}
