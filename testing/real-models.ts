import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";

const HOME = process.env.AXIS_TEST_MODELS ?? "/opt/axis-ci/models";

const MODELS = {
  EMBEDDING: ["all-MiniLM-L6-v2", "--embeddings", "--ubatch-size", "512"],
  // It would otherwise ramble on for as long as Axis allows.
  CHAT: ["SmolLM2-135M-Instruct", "--ctx-size", "4096", "--repeat-penalty", "1.1"],
};

/** A real model behind llama.cpp's server, until the test ends. Gives the variables that name it. */
export async function realModel(context, kind) {
  const [name, ...options] = MODELS[kind];
  const file = join(HOME, `${name}.gguf`);
  if (!existsSync(file)) context.skip(`needs ${name}: run .ci/models`);
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const args = [
    "--model",
    file,
    "--host",
    "127.0.0.1",
    "--port",
    port,
    "--threads",
    "1",
    "--parallel",
    "1",
    ...options,
  ];
  const server = spawn(join(HOME, "llama/bin/llama-server"), args, { stdio: "ignore" });
  onTestFinished(() => void server.kill("SIGKILL"));
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await fetch(`${url}/health`)).ok, { timeout: 40_000 }).toBe(true);
  return { [`AXIS_${kind}_URL`]: `${url}/v1`, [`AXIS_${kind}_MODEL`]: name };
}
