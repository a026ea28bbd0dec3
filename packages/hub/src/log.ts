export type Log = (level: "info" | "error", event: string, fields?: Record<string, unknown>) => void;

const FLUSH_MS = 100;

/** A line of JSON for each event, on standard error. Lines go out together, since a write costs as much as a call. */
export function jsonLog(): Log {
  let lines = "";
  const flush = (): void => {
    if (lines) process.stderr.write(lines);
    lines = "";
  };
  process.on("exit", flush);
  // Whoever reads the log may go away; the hub stays.
  process.stderr.on("error", () => {});
  return (level, event, fields) => {
    if (!lines) setTimeout(flush, FLUSH_MS).unref();
    lines += `${JSON.stringify({ time: new Date().toISOString(), level, event, ...fields })}\n`;
  };
}
