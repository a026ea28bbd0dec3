#!/usr/bin/env node
import { launchCli, launchServer } from "../launch.ts";

const [first, ...rest] = process.argv.slice(2);

// How clients start it: with nothing, or with a path. Anything else may be a subcommand.
if (rest.length === 0 && (first === undefined || /^[^-]*[\\/.$]/.test(first))) launchServer(first);
else void launchCli("axis-server");
