import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { unlessMissing } from "@axis/core/errors";
import { getMimeType } from "hono/utils/mime";
import { failure } from "../api/responses.ts";

interface PageFile {
  plain: Buffer;
  packed?: Buffer;
  tag: string;
}

/** The build puts the page's files beside the bundle. */
const folder = new URL("web/", import.meta.url);

// Read together, so that an upgrade under a running server cannot mix two versions of the page.
let files: Map<string, PageFile> | undefined;

function readFiles(): Map<string, PageFile> {
  return new Map(
    unlessMissing(() => readdirSync(folder))?.map((name) => {
      const plain = readFileSync(new URL(name, folder));
      return [name, { plain, tag: `W/"${createHash("sha256").update(plain).digest("base64url")}"` }];
    }),
  );
}

/** A script, style sheet, font or icon. They hold nothing of a board's, so anyone may have them. */
export function pageFile(name: string, { headers: asked }: Request): Response {
  files ??= readFiles();
  const file = files.get(name);
  if (!file) return failure(404, "The page has no such file.");
  const headers = { ETag: file.tag, "Cache-Control": "no-cache", Vary: "Accept-Encoding" };
  if (asked.get("if-none-match") === file.tag) return new Response(null, { status: 304, headers });
  const typed = { ...headers, "Content-Type": getMimeType(name) ?? "application/octet-stream" };
  if (name.endsWith(".woff2") || !asked.get("accept-encoding")?.includes("gzip")) {
    return new Response(file.plain, { headers: typed });
  }
  file.packed ??= gzipSync(file.plain);
  return new Response(file.packed, { headers: { ...typed, "Content-Encoding": "gzip" } });
}

export function pageDocument(base: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>Axis</title>
<link rel="icon" href="${base}/assets/icon.svg">
<link rel="stylesheet" href="${base}/assets/app.css">
<script type="module" src="${base}/assets/app.js"></script>
<body><noscript>The board needs JavaScript. In a terminal, try <code>axis status</code>.</noscript></body>
</html>`;
}
