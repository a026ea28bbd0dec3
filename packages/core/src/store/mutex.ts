/** Lets this process's callers use one connection in turn. */
export class Mutex {
  #last: Promise<void> = Promise.resolve();

  /** Resolves, in order of asking, with the function that ends the turn. */
  async acquire(): Promise<() => void> {
    const before = this.#last;
    let release = (): void => {};
    this.#last = new Promise((resolve) => {
      release = resolve;
    });
    await before;
    return release;
  }

  async run<T>(work: () => T | Promise<T>): Promise<T> {
    const release = await this.acquire();
    try {
      return await work();
    } finally {
      release();
    }
  }
}
