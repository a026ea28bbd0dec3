/**
 * Looks up in one query the keys that are asked for in one turn of the event loop.
 * It is no cache: each query starts after all who wait for it have asked.
 */
export function gathering<Row>(
  lookUp: (keys: string[]) => Promise<Row[]>,
  keyOf: (row: Row) => string,
): (key: string) => Promise<Row | undefined> {
  let next: { keys: Set<string>; rows: Promise<Map<string, Row>> } | undefined;
  const run = async (keys: Set<string>): Promise<Map<string, Row>> => {
    await new Promise(setImmediate);
    next = undefined;
    return new Map((await lookUp([...keys])).map((row) => [keyOf(row), row]));
  };
  return async (key) => {
    if (!next) {
      const keys = new Set<string>();
      next = { keys, rows: run(keys) };
    }
    next.keys.add(key);
    return (await next.rows).get(key);
  };
}
