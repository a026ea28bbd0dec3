import { answer, claudeTool, readEvent } from "./claude.ts";
import { type HookClient, type Payload, required, type Tool } from "./client.ts";
import { changesIn } from "./patch.ts";

export const codex: HookClient = {
  label: "codex",
  read: (payload) => readEvent(payload, toolOf),
  // Codex fails a hook whose answer has any key that it does not know, and then lets the edit through.
  answer,
};

function toolOf(name: string, input: Payload): Tool | undefined {
  if (name === "apply_patch") return { kind: "edit", changes: changesIn(required(input, "command", "input", "patch")) };
  return claudeTool(name, input);
}
