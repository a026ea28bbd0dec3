import { mkdirSync } from "node:fs";
import { dirname } from "node:path";

/** Replaces a file in one step, so that no reader sees half of it. It keeps its mode; missing folders are made. */
export async function atomicWriter(): Promise<(file: string, content: string | Buffer) => void> {
  // Loaded on first use, and before the caller's last look at the file, so that nothing runs between the two.
  const { default: writeFileAtomic } = await import("write-file-atomic");
  return (file, content) => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, content);
  };
}
