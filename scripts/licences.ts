import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";

const FOLDER = "dist/licenses";
const PACKAGE = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE = /^(licen[cs]e|copying|notice)/i;

/** Writes the licence of every package that has code in a bundle to `dist/licenses`, since minifying drops them. */
export const copyLicences: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "copy-licences",
  setup(build): void {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile }) => {
      const inputs = Object.values(metafile?.outputs ?? {}).flatMap((output) => Object.keys(output.inputs));
      mkdirSync(FOLDER, { recursive: true });
      for (const folder of new Set(inputs.flatMap((input) => PACKAGE.exec(input)?.[0] ?? []))) copyLicence(folder);
    });
  },
};

function copyLicence(folder: string): void {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8");
  const files = readdirSync(folder);
  const { name, version, license } = JSON.parse(read("package.json"));
  const notices = files.filter((file) => NOTICE.test(file));
  // A package with no such file has its terms in its README, or only their name in its manifest.
  const texts = (notices.length > 0 ? notices : files.filter((file) => /^readme/i.test(file))).map(read);
  const text = [`${name} ${version}: ${license}`, ...texts].join("\n\n");
  writeFileSync(join(FOLDER, `${name.replace("/", "+")}@${version}.txt`), text);
}
