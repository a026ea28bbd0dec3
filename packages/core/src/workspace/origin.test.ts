import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRemote } from "./origin.ts";

test("every spelling of a remote gives one name", () => {
  const word = fc.stringMatching(/^[a-zA-Z0-9][a-zA-Z0-9_-]{0,8}$/);
  const server = fc.constantFrom(
    ...["git@git.example:", "work:", "git@git.example:/", "ssh://git@git.example:2222/"],
    ...["https://git.example/", "https://me:token@GIT.example:443/", "git://git.example/"],
  );
  fc.assert(
    fc.property(server, word, word, fc.constantFrom("", "/", ".git", ".git/"), (start, owner, repo, end) => {
      expect(parseRemote(`${start}${owner}/${repo}${end}`, "/app")).toEqual({ name: `${owner}/${repo}`.toLowerCase() });
    }),
  );
});

test.each([
  ["one.example:app.git", { name: "one.example/app" }],
  ["../app", { folder: "/repos/app" }],
  ["file:///srv/git/app.git", { folder: "/srv/git/app" }],
  ["/srv/a:b/app/.git", { folder: "/srv/a:b/app" }],
])("%s is %j", (remote, origin) => {
  expect(parseRemote(remote, "/repos/clone")).toEqual(origin);
});
