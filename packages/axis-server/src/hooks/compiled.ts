import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

export interface Compiled<Exports> {
  exports: Exports;
  /** Saves V8's code, unless what is saved has been down this path through the program already. */
  remember(path: string): void;
}

/**
 * Loads a CommonJS file with the code that V8 compiled on earlier runs. V8 compiles a function when it is first called,
 * so the saved code grows with each new kind of run. Node's own compile cache needs Node 22, and is written only once.
 */
export function loadCompiled<Exports>(file: string, home: string): Compiled<Exports> {
  const { ino, size, mtimeMs } = statSync(file);
  // V8 checks only the length of the source. Clients may run different Nodes, which must not take turns at one file.
  const stamp = `${ino} ${size} ${mtimeMs}`;
  const cache = join(home, "cache", `hooks-${process.version}-${process.arch}`);
  const saved = bestEffort(() => readFileSync(cache)) ?? Buffer.alloc(0);
  const headerEnd = saved.indexOf("\n");
  const [savedStamp, ...savedPaths] = saved.toString("utf8", 0, Math.max(0, headerEnd)).split("\t");
  const cachedData = savedStamp === stamp ? saved.subarray(headerEnd + 1) : undefined;

  const source = `(function(module,exports,require,__filename,__dirname){${readFileSync(file, "utf8")}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  const paths = cachedData && !script.cachedDataRejected ? savedPaths : [];
  // The file is this package's own build of the module that `Exports` describes.
  const module = { exports: {} as Exports };
  script.runInThisContext()(module, module.exports, require, file, dirname(file));

  const save = (path: string): void => {
    const header = Buffer.from(`${[stamp, ...paths, path].join("\t")}\n`);
    mkdirSync(dirname(cache), { recursive: true, mode: 0o700 });
    writeFileSync(`${cache}.${process.pid}`, Buffer.concat([header, script.createCachedData()]), { flush: true });
    renameSync(`${cache}.${process.pid}`, cache);
  };
  return { exports: module.exports, remember: (path) => paths.includes(path) || bestEffort(() => save(path)) };
}

function bestEffort<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    // Without the cache a hook is only slower.
    return undefined;
  }
}
