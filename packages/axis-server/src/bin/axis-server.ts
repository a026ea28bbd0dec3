#!/usr/bin/env node
const [first, ...rest] = process.argv.slice(2);

// How clients start it: with nothing, or with a path. Anything else may be a subcommand, and only then is the CLI loaded.
if (rest.length === 0 && (first === undefined || /^[^-]*[\\/.$]/.test(first))) {
  await (await import("../serve-stdio.ts")).serve(first);
} else {
  await (await import("../cli/program.ts")).runCli("axis-server");
}

export {};
