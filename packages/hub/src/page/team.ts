import { projectsOf, refTo } from "@axis/core/board/projects";
import { pages } from "../accounts/paths.ts";
import type { Authenticate } from "../api/member.ts";
import type { Hub } from "../hub.ts";
import { boardPage, PAGE_HEADER, type Viewer } from "./routes.ts";

/** The board page on a hub, for whoever is signed in. */
export function teamPage(hub: Hub, authenticate: Authenticate): ReturnType<typeof boardPage> {
  async function admit(request: Request): Promise<Viewer | Response> {
    // The query of a call is for the operation's arguments, so the page names its org in a header.
    const org = request.headers.get(PAGE_HEADER);
    const url = org === null ? request.url : new URL(`?org=${org}`, request.url);
    const member = await authenticate(new Request(url, { method: request.method, headers: request.headers }));
    if (member instanceof Response) return member;
    return {
      person: member.user.name.trim() || member.user.email,
      org: member.org.name,
      boards: async () =>
        (await hub.store.read.all(projectsOf, { org: member.org.id }))
          .sort((a, b) => b.sweptAt - a.sweptAt)
          .map((row) => ({ id: row.id, name: row.name, host: hub.hostFor({ member, project: refTo(row) }) })),
    };
  }
  return boardPage({ base: pages.board, admit, hasSignIn: true });
}
