import { defineConfig } from "tsup";
import { copyLicences } from "../../scripts/licences.ts";

export default defineConfig({
  entry: { app: "src/main.tsx", team: "src/styles/team.css" },
  // axis-server copies `dist` into its own, so the page's files end up in a folder of theirs there.
  outDir: "dist/web",
  format: "esm",
  platform: "browser",
  target: ["chrome123", "firefox125", "safari17.5"],
  noExternal: [/./],
  clean: true,
  minify: true,
  publicDir: "public",
  loader: { ".woff2": "file" },
  esbuildPlugins: [copyLicences],
});
