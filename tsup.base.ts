import type { Options } from "tsup";
import { copyLicences } from "./scripts/licences.ts";

/** Parts of libraries that Axis never uses, but that would be loaded at every start. */
const unused: [RegExp, string][] = [
  // The SDK validates JSON Schema only for elicitation and for output schemas.
  [/sdk[\\/]dist[\\/]esm[\\/]validation[\\/]ajv-provider\.js$/, "export class AjvJsonSchemaValidator {}"],
  [/zod[\\/]v4[\\/]locales[\\/]index\.js$/, 'export { default as en } from "./en.js";'],
];

/** What the installables share: everything but a package's own `dependencies` is bundled into it. */
export const bundle: Options = {
  format: "esm",
  target: "node20",
  clean: true,
  minify: true,
  removeNodeProtocol: false,
  external: ["better-sqlite3", "better-sqlite3-13", "pg-native"],
  esbuildPlugins: [
    {
      name: "leave-out-unused",
      setup(build): void {
        for (const [filter, contents] of unused) build.onLoad({ filter }, () => ({ contents }));
      },
    },
    copyLicences,
  ],
  // Bundled CommonJS packages expect these two.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  define: { __filename: "import.meta.filename" },
};
