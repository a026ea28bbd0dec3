import type { Checkout } from "@axis/core/workspace/checkout";
import { type Client, type Hooks, inRepo, type ServerFile } from "./clients/client.ts";
import type { Edit, Place } from "./edits/edit.ts";
import { axisHandlers, hookEntries } from "./edits/hook-entries.ts";
import { gitExclusion } from "./edits/scaffold.ts";
import { readEntry, serverEntry } from "./edits/server-entry.ts";
import { type Endpoint, endpointOf, type Launch } from "./endpoint.ts";
import { attempt, peek } from "./files.ts";
import type { Program } from "./installation.ts";

/** How clients are to reach Axis. With no `server` or `hook`, the edits can only remove. */
export interface Wiring {
  server?: Program | Endpoint;
  /** The hub that the repo has pinned so far. */
  hub?: string;
  hook?: Program;
  /** The hooks go in the user's own settings. */
  user?: boolean;
}

export function serverEdits(client: Client, root: string, { server, hub }: Wiring): Edit[] {
  return client.servers(root).map((target) => {
    const endpoint = server && "absolute" in server ? (target.within && server.bare) || server.absolute : server;
    return serverEntry(target, target.isRetired ? undefined : endpoint, hub);
  });
}

export function hookEdits({ id, hooks }: Client, checkout: Checkout | undefined, { hook, user }: Wiring): Edit[] {
  if (!hooks) return [];
  const command = (launch: Launch | undefined): string | undefined => launch && hookCommand(id, hooks, launch);
  const forUser = user ? [hookEntries(hooks, { file: hooks.user() }, command(hook?.absolute))] : [];
  if (!checkout) return forUser;

  // Hooks in two files would run twice for each event.
  const launch = user || hasAxisHooks({ file: hooks.user() }) ? undefined : (hook?.bare ?? hook?.absolute);
  const isLocal = hooks.local !== undefined && launch !== undefined && launch !== hook?.bare;
  const shared = hookEntries(hooks, inRepo(checkout.root, hooks.shared), isLocal ? undefined : command(launch));
  if (!hooks.local) return [...forUser, shared];
  const local = hookEntries(hooks, inRepo(checkout.root, hooks.local), isLocal ? command(launch) : undefined);
  if (hook && !isLocal && hasAxisHooks(local)) local.add = (text = "", note) => local.remove(text, note);
  return [...forUser, shared, local, ...gitExclusion(checkout, local.file, isLocal)];
}

/** What a client's file has Axis's name pointing at now. */
export function writtenEndpoint(target: ServerFile): Endpoint | undefined {
  return attempt(() => endpointOf(readEntry(target, peek(target))));
}

function hasAxisHooks(place: Place): boolean {
  return Boolean(attempt(() => axisHandlers(peek(place)))?.length);
}

export function hookCommand(id: string, hooks: Hooks, { command, args }: Launch): string {
  // Clients use Git Bash or PowerShell on Windows, and these agree only on an unquoted program and a quoted path.
  const words =
    process.platform === "win32" && args[0]
      ? ["node", `'${args[0].replaceAll("\\", "/")}'`]
      : [command, ...args].map(shellWord);
  return `${words.join(" ")} ${id}${hooks.deniesOnFailure ? "; exit 0" : ""}`;
}

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
