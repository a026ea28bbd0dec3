import type { Member } from "../../api/member.ts";
import { failure } from "../../api/responses.ts";
import { type Membership, orgsOf } from "../orgs.ts";
import { isFromAnotherSite } from "../origin.ts";
import { pages, withQuery } from "../paths.ts";
import type { Site } from "../site.ts";
import type { User } from "../users.ts";

/** Someone who is signed in. */
export interface Visitor {
  user: User;
  orgs: Membership[];
}

export const NOT_YOUR_ORG = "You are not a member of this org.";
export const FROM_ANOTHER_SITE = "This request came from another site, so nothing was done.";

export async function visitorOf(site: Site, request: Request): Promise<Visitor | undefined> {
  const user = await site.signedIn(request);
  return user && { user, orgs: await orgsOf(site.db, user) };
}

/** The org that the address names, or the visitor's first. It is not kept in the session, so tabs can differ. */
export function chosenOrg({ orgs }: Visitor, request: Request): Membership | undefined {
  const id = new URL(request.url).searchParams.get("org");
  return id ? orgs.find((org) => org.id === id) : orgs[0];
}

/** To sign-in, and from there back to the page that was asked for. */
export function toSignIn(request: Request): Response {
  const { pathname, search } = new URL(request.url);
  const next = request.method === "GET" ? pathname + search : pages.team;
  const location = next === pages.team ? pages.signIn : withQuery(pages.signIn, { next });
  return new Response(null, { status: 303, headers: { location } });
}

export async function visitingMember(site: Site, request: Request): Promise<Member | Response> {
  if (isFromAnotherSite(request, site.origin(request))) return failure(403, FROM_ANOTHER_SITE);
  const visitor = await visitorOf(site, request);
  if (!visitor) {
    const wantsPage = request.headers.get("accept")?.includes("text/html");
    return wantsPage ? toSignIn(request) : failure(401, `Sign in at ${site.origin(request)}${pages.team}.`);
  }
  const org = chosenOrg(visitor, request);
  if (!org) return failure(403, NOT_YOUR_ORG);
  return { user: visitor.user, org: { id: org.id, name: org.name }, credential: visitor.user.id };
}
