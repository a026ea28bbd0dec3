import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, type TestContext } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** `AXIS_TEST_CHROMIUM`, or the first Chromium on PATH. */
const chromiumPath: string | undefined =
  process.env.AXIS_TEST_CHROMIUM ||
  NAMES.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name))).find((file) =>
    existsSync(file),
  );

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/**
 * A page with cookies of its own, closed when the test ends. Without Chromium the test is skipped.
 * An uncaught error or a breach of the page's content security policy fails the test.
 */
export async function openPage(context: TestContext, options: BrowserContextOptions = {}): Promise<Page> {
  if (!chromiumPath) context.skip("needs Chromium, on PATH or in AXIS_TEST_CHROMIUM");
  browser ??= chromium.launch({ executablePath: chromiumPath });
  const profile = await (await browser).newContext(options);
  profile.setDefaultTimeout(20_000);
  const faults: string[] = [];
  profile.on("weberror", (fault) => faults.push(fault.error().message));
  profile.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  context.onTestFinished(async () => {
    await profile.close();
    if (faults.length > 0) throw new Error(`The page reported:\n${faults.join("\n")}`);
  });
  return profile.newPage();
}
