#!/usr/bin/env node
import { launchCli } from "../launch.ts";

void launchCli("axis");
