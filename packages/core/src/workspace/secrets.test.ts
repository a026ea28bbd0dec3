import { expect, test } from "vitest";
import { isSecret } from "./secrets.ts";

test.each([
  ".env",
  "api/.env.production",
  ".ENV.Local",
  ".envrc",
  "deploy/prod.env",
  "certs\\server.key",
  "certs/server.pem.bak",
  "id_ed25519",
  ".npmrc",
  "config/credentials.yml.enc",
  "gcp-credentials.json",
  "config/secrets.prod.yaml",
  "secrets/db_password",
  "service-account-prod.json",
  ".aws/config",
  "infra/terraform.tfstate.backup",
  "examples/.env",
])("%s is a secret", (path) => expect(isSecret(path)).toBe(true));

test.each([
  ".env.example",
  ".env.local.sample",
  "example.env",
  "secrets.template.yaml",
  "id_rsa.pub",
  "src/credentials.ts",
  "src/secrets/vault.go",
  "src/env.ts",
  "src/key.rs",
  "docs/secrets.md",
])("%s is no secret", (path) => expect(isSecret(path)).toBe(false));
