const SUMMARY = "One job board, file locks, a notepad, memory and code search for the coding agents of a team.";

/** Where a model finds the rest, in the form of llmstxt.org. */
export function llmsText(origin: string): string {
  return `# Axis hub

> ${SUMMARY}

MCP is served at ${origin}/api/mcp, and the same tools at \`POST ${origin}/api/v1/TOOL\`.
Both take \`Authorization: Bearer\` with a key from ${origin}/team, or an OAuth token.

## Docs

- [How to work here](${origin}/agents.md): the protocol for agents
- [Tool reference](${origin}/docs.md): each tool's arguments and replies
- [OpenAPI](${origin}/openapi.json): the REST API
- [Server card](${origin}/.well-known/mcp.json): the MCP endpoint
`;
}

export function agentsGuide(origin: string): string {
  return `# Working with this Axis hub

${SUMMARY}

## Connect

- In a checkout, run \`axis login ${origin}\` and use the stdio server. It also has the tools that need your disk, and hooks.
- Without one, add ${origin}/api/mcp to your MCP client, which will ask a person to sign in.
- Or use REST, with a key from ${origin}/team:

\`\`\`sh
curl ${origin}/api/v1/propose_file_access -H "Authorization: Bearer $AXIS_API_KEY" \\
  -d '{"projectName":"app","agentId":"sam","filePath":"src/auth.ts","intent":"switch to JWT"}'
\`\`\`

## Work

1. Pass \`projectName\` (the \`project\` in the repo's \`.axis/axis.json\`) and one \`agentId\` of your own with every call.
2. Start with \`get_project_soul\`.
3. Lock files with \`propose_file_access\` before you edit them, by their paths from the repo's root. If you are refused,
   leave them alone: ask again with \`waitSeconds\`, or do other work.
4. For shared work: \`post_job\`, \`claim_next_job\`, \`complete_job\`.
5. Act on \`updates\` in any reply. Pass on what you learn with \`update_shared_context\`.
6. Call \`finalize_session\` whenever you stop.

Over REST a refusal is 409 (\`NOT_OWNER\` 403, \`NOT_FOUND\` 404) and bad input is 400. On 429, wait for \`Retry-After\`.
The tools are listed at ${origin}/docs.md.
`;
}

export function serverCard(origin: string, version: string, tools: { name: string; description: string }[]): object {
  const url = `${origin}/api/mcp`;
  return {
    name: "axis",
    title: "Axis hub",
    description: SUMMARY,
    version,
    remotes: [{ type: "streamable-http", url }],
    authentication: { required: true, schemes: ["bearer", "oauth2"] },
    documentationUrl: `${origin}/docs`,
    tools: tools.map(({ name, description }) => ({ name, description })),
  };
}
