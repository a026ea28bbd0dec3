import { defineConfig } from "tsup";
import { bundle } from "../../tsup.base.ts";

export default defineConfig({ ...bundle, entry: ["src/bin/axis.ts", "src/bin/axis-server.ts"] });
