import { Context, type Host } from "@axis/core/actions/context";
import { LocalHost } from "@axis/core/actions/local-host";
import { projectsOf, resolveProject } from "@axis/core/board/projects";
import { parseArguments } from "@axis/core/catalog/arguments";
import { catalog, operationNamed } from "@axis/core/catalog/catalog";
import type { Settings } from "@axis/core/settings";
import type { ProjectRow } from "@axis/core/store/schema";
import { findCheckout } from "@axis/core/workspace/checkout";
import type { Viewer } from "@axis/hub/api/page";
import type { CommonOptions } from "../cli/options.ts";

export interface LocalViewer extends Viewer {
  /** The id of the board that the command was run for. Outside a repo there is none. */
  first?: string;
  close(): Promise<void>;
}

const refTo = ({ org, name, nameKey, repo }: ProjectRow) => ({
  org,
  name,
  pinned: nameKey !== null,
  repo: repo ?? undefined,
});

/** The user of this machine, who may see each of its boards. */
export async function localViewer(here: LocalHost, settings: Settings, options: CommonOptions): Promise<LocalViewer> {
  const given = { agentId: options.agent, projectName: options.project };
  const { agentId, projectName } = parseArguments(operationNamed(catalog, "watch_board").input, {}, given);
  const store = await here.store();
  const { project, caller, isForeign } = (await here.open({ projectName })).setting;
  const first = project && (await resolveProject(store, project));
  const hosts = new Map<string | null, LocalHost>();

  /** A board is driven from its own repo, so that paths are read as its agents read them. */
  function hostOn(board: ProjectRow): Host {
    const { id, repo } = board;
    if (id === first && !isForeign) return here;
    const host =
      hosts.get(repo) ?? new LocalHost({ settings, findCheckout: () => (repo ? checkoutIfThere(repo) : undefined) });
    hosts.set(repo, host);
    return {
      open: async (request) => new Context({ ...(await host.open(request)).setting, project: refTo(board) }, request),
      toolsets: () => host.toolsets(),
    };
  }

  return {
    // Not AXIS_AGENT_ID or a client's session: those name an agent, and this is a person.
    person: agentId ?? caller.user,
    first,
    boards: async () =>
      (await store.read.all(projectsOf, { org: "" }))
        .filter(({ id, seq }) => seq > 0 || id === first)
        .sort((a, b) => Number(b.id === first) - Number(a.id === first) || b.sweptAt - a.sweptAt),
    hostOn,
    close: async () => void (await Promise.all([...hosts.values()].map((host) => host.close()))),
  };
}

/** A repo that was deleted must not be mistaken for one around it. */
function checkoutIfThere(root: string): ReturnType<typeof findCheckout> {
  const checkout = findCheckout(root);
  return checkout?.mainRoot === root ? checkout : undefined;
}
