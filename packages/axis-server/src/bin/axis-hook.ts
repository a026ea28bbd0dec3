#!/usr/bin/env node
import { axisHome } from "@axis/core/settings";
import { loadCompiled } from "../hooks/compiled.ts";
import type * as Hooks from "../hooks/run.ts";

// Only a loader: compiling the hooks' code afresh would take longer than all that they do.
const hooks = loadCompiled<typeof Hooks>(`${import.meta.dirname}/hooks.cjs`, axisHome());
void hooks.exports.runHook(process.argv[2]).then((path) => {
  hooks.remember(path);
  process.exit(0);
});
