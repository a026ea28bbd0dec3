import type { Change } from "@axis/core/actions/hooks/effects";

const HOW: Record<string, Change["how"]> = { "Add File": "replace", "Delete File": "delete", "Move to": "replace" };

/** The files of an `apply_patch` patch. A move has two: the old name is in the header before it. */
export function changesIn(patch: string): Change[] {
  // In an update's body a line that starts with a space is context, whatever follows. Elsewhere headers may be indented.
  const changes: Change[] = [];
  for (const [, indent, verb = "", path = ""] of patch.matchAll(HEADER)) {
    if (!indent || changes.at(-1)?.how !== "modify") changes.push({ path: path.trim(), how: HOW[verb] ?? "modify" });
  }
  return changes;
}

const HEADER = /^([ \t]*)\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm;
