import { defineConfig } from "tsup";
import { bundle } from "../../tsup.base.ts";

export default defineConfig([
  {
    ...bundle,
    entry: ["src/bin/axis.ts", "src/bin/axis-server.ts"],
    clean: ["!index-worker.js"],
    publicDir: "node_modules/@axis/web/dist",
  },
  // Built apart, so that what it shares with the server is not split into more files for the server to load.
  { ...bundle, entry: ["src/bin/index-worker.ts"], splitting: false, clean: false },
]);
