import { copyFile } from "node:fs/promises";
import { defineConfig } from "tsup";

// axis-server copies `dist` into its own, so the page's files end up in a folder of theirs there.
const outDir = "dist/web";

export default defineConfig({
  entry: { app: "src/main.tsx", team: "src/styles/team.css" },
  outDir,
  format: "esm",
  platform: "browser",
  target: ["chrome123", "firefox125", "safari17.5"],
  noExternal: [/./],
  clean: true,
  minify: true,
  publicDir: "public",
  loader: { ".woff2": "file" },
  onSuccess: () => copyFile("node_modules/@fontsource-variable/inter/LICENSE", `${outDir}/inter-license.txt`),
});
