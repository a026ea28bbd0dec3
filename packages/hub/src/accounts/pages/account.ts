import { AxisError } from "@axis/core/errors";
import { html } from "hono/html";
import { valid } from "../fields.ts";
import { createOrg } from "../orgs.ts";
import { pages, withQuery } from "../paths.ts";
import { change } from "../schema.ts";
import { renameUser } from "../users.ts";
import { type Html, withSidebar } from "./layout.ts";
import { field, form, passwordField, problem, section } from "./parts.ts";
import type { Page, Visit } from "./visit.ts";
import { toSignIn, type Visitor } from "./visitor.ts";

/** An org's owner can invite people to the hub, so that right must not be one that any account can give itself. */
function mayCreateOrgs({ orgs }: Visitor): boolean {
  return orgs.some(({ role, personalTo }) => role === "owner" && !personalTo);
}

export const accountPage: Page = async (visit) =>
  visit.visitor ? visit.show(accountView(visit, visit.visitor)) : toSignIn(visit.request);

export const changeAccount: Page = async (visit) => {
  const { visitor } = visit;
  if (!visitor) return toSignIn(visit.request);
  return visit.attempt(
    async () => visit.redirect(await act(visit, visitor)),
    (error) => accountView(visit, visitor, error),
  );
};

/** Gives the page to go to next. */
async function act(visit: Visit, visitor: Visitor): Promise<string> {
  const action = visit.field("action");
  if (action === "createOrg" && mayCreateOrgs(visitor)) {
    const org = await change(visit.site.db, (db) => createOrg(db, visit.field("name"), visitor.user));
    return withQuery(pages.team, { org: org.id });
  }
  if (action === "rename") await renameUser(visit.site.db, visitor.user, visit.field("name"));
  else if (action === "changePassword") await changePassword(visit);
  else throw new AxisError("Your account is not allowed to do that.");
  return `${pages.account}?saved`;
}

async function changePassword(visit: Visit): Promise<void> {
  const passwords = { currentPassword: visit.field("current"), newPassword: valid.password(visit.field("password")) };
  await visit.countPasswordAttempt();
  const { error } = await visit.ask("/change-password", { ...passwords, revokeOtherSessions: true });
  if (error) throw new AxisError("The current password is wrong.");
}

function accountView(visit: Visit, visitor: Visitor, error?: string): Html {
  const { name, email } = visitor.user;
  const passwords = [
    passwordField("Current password", "current", { name: "current" }),
    passwordField("New password", "new"),
  ];
  const newOrg = form("createOrg", "Create org", field({ label: "Org’s name", name: "name" }));
  return withSidebar(
    visitor,
    "Account",
    undefined,
    html`<header class="title"><div><h1>Account</h1><p class="about">${email}</p></div></header>
    ${problem(error)}
    ${!error && visit.query.has("saved") && html`<p class="saved" role="status">Saved.</p>`}
    ${section("Name", "How your teammates see you.", form("rename", "Save", field({ label: "Your name", name: "name", value: name })))}
    ${section("Password", "Changing it signs you out everywhere else. Keys and apps keep working.", form("changePassword", "Change password", ...passwords))}
    ${mayCreateOrgs(visitor) && section("New org", "It has its own members, keys and boards.", newOrg)}`,
  );
}
