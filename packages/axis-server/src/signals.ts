/** Resolves when the process is asked to end. From then on, ending it is the caller's job. */
export function toldToStop(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
}
