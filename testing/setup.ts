import fc from "fast-check";

// The suite may be run from inside a coding agent, whose session and settings must not reach the tests.
for (const name of Object.keys(process.env)) {
  if (/^(AXIS_(?!TEST_)|CLAUDE|CODEX_|CURSOR_|GEMINI_|GIT_|PROJECT_NAME$|SHARED_CONTEXT_)/.test(name)) {
    delete process.env[name];
  }
}

fc.configureGlobal({ seed: Number(process.env.AXIS_TEST_SEED ?? 2027) });
