// Scores the built server, with the weights that it ships, on the labelled queries. `fit` cross-validates.
// Usage: npx tsx bench/search/quality.ts CORPORA LABELS

import { printTable, scratchFolder } from "../measure.ts";
import { startAxis } from "../stdio.ts";
import { GROUPS, labelledCorpora, Scores } from "./labels.ts";

const [corpora, labelFolder] = process.argv.slice(2);
if (!corpora || !labelFolder) throw new Error("Give the folder of corpora and the folder of labels.");

const scores = new Scores();
let longest = 0;
for (const { name, tree, labels } of labelledCorpora(corpora, labelFolder)) {
  const server = await startAxis(tree.checkout.root, { AXIS_HOME: scratchFolder() });
  await server.call("index_codebase", {});
  for (const label of labels) {
    const reply = await server.call("search_codebase", { query: label.query });
    longest = Math.max(longest, reply.length);
    scores.add(
      name,
      label,
      JSON.parse(reply).hits.map(({ file }: { file: string }) => file),
    );
  }
  await server.close();
}
printTable([["NDCG@10", ...GROUPS], scores.row("through MCP, with the weights fitted on all of these")]);
console.log(`\nThe longest reply has ${longest} characters; the limit is 6000.`);
