// Scores the built server, with the weights that it ships, on the labelled queries. `fit` cross-validates.
// Usage: quality CORPORA LABELS
import { labelledCorpora, Scores } from "./labels.ts";
import { scratchFolder, startAxis } from "./servers.ts";

const [corpora, labelFolder] = process.argv.slice(2);
if (!corpora || !labelFolder) throw new Error("Give the folder of corpora and the folder of labels.");

const scores = new Scores();
let longest = 0;
for (const { name, tree, labels } of labelledCorpora(corpora, labelFolder)) {
  const server = await startAxis(tree.checkout.root, scratchFolder());
  await server.call("index_codebase", {});
  for (const label of labels) {
    const reply = await server.search(label.query);
    longest = Math.max(longest, reply.length);
    scores.add(
      name,
      label,
      JSON.parse(reply).hits.map(({ file }: { file: string }) => file),
    );
  }
  await server.close();
}
console.table({ "NDCG@10 through MCP, fitted on these": scores.row() });
console.log(`The longest reply has ${longest} characters; the limit is 6000.`);
