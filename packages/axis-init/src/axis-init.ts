#!/usr/bin/env node
import { messageOf } from "@axis/core/errors";
import { VERSION } from "@axis/core/version";
import { Command } from "commander";
import { initCommand } from "./command.ts";

const program = new Command("axis-init").version(VERSION).exitOverride(({ exitCode }) => process.exit(exitCode && 2));
try {
  await initCommand(program).parseAsync();
} catch (error) {
  if (program.opts().json) console.log(JSON.stringify({ status: "ERROR", error: messageOf(error) }));
  else console.error(messageOf(error));
  process.exitCode = 1;
}
