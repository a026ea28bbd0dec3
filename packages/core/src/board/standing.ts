import { AxisError } from "../errors.ts";
import type { Transaction } from "../store/store.ts";
import { projectById, saveProject } from "./projects.ts";
import type { Standing } from "./turn.ts";

const standings = new WeakMap<Transaction, Standing>();

export async function standingIn(tx: Transaction, id: string): Promise<Standing> {
  const known = standings.get(tx);
  if (known) return known;
  const project = await tx.first(projectById, { id });
  if (!project) throw new AxisError("This board is no longer in the database. Restart Axis.", "unavailable");
  const { seq, sweptAt } = project;
  tx.beforeCommit(async () => {
    if (project.seq !== seq || project.sweptAt !== sweptAt) await tx.run(saveProject, project);
  });
  const standing = { project };
  standings.set(tx, standing);
  return standing;
}
