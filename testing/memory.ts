import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchProject } from "./agent.ts";
import { writeFiles } from "./scratch.ts";

/** A `scratchProject` with memory on and two source files. */
export function memoryProject(files = {}, variables = {}) {
  const project = scratchProject(
    { ".axis/axis.json": '{"toolsets": ["memory"]}', "src/auth.ts": "one\ntwo\n", "src/db.ts": "db\n", ...files },
    variables,
  );
  return {
    ...project,
    read: (name) => readFileSync(join(project.root, name), "utf8"),
    write: (more) => writeFiles(project.root, more),
  };
}

/** A memory as a person would type it. */
export const typed = (body, ...sources) => `---\nsources: [${sources.join(", ")}]\n---\n${body}\n`;
