import { defineConfig } from "tsup";
import { bundle } from "../../tsup.base.ts";

export default defineConfig([
  {
    ...bundle,
    entry: ["src/bin/axis.ts", "src/bin/axis-server.ts"],
    clean: ["!index-worker.js", "!*.cjs", "!licenses/**"],
    publicDir: "node_modules/@axis/web/dist",
  },
  // Built apart, so that what it shares with the server is not split into more files for the server to load.
  { ...bundle, entry: ["src/bin/index-worker.ts"], splitting: false, clean: false },
  // A hook starts for every edit. CommonJS starts sooner, and can be given to V8 with its compiled code.
  {
    ...bundle,
    entry: {
      "axis-hook": "src/bin/axis-hook.ts",
      "hook-shell": "src/hooks/shell/effects.ts",
      "hook-board": "src/hooks/on-board.ts",
      "hook-memory": "src/bin/hook-memory.ts",
    },
    format: "cjs",
    clean: false,
    banner: {},
    // No hook calls a model, or lets the driver look for its own binary.
    external: ["better-sqlite3-13", "bindings", "openai"],
    define: { "import.meta.url": "__filename", "import.meta.dirname": "__dirname" },
    esbuildOptions(options) {
      options.supported = { "dynamic-import": false };
    },
  },
]);
