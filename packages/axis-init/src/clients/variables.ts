/** What the server reads, for clients that hand it only the variables named in its entry. */
export const VARIABLES = [
  "AXIS_HOME",
  "AXIS_PROJECT_NAME",
  "PROJECT_NAME",
  "AXIS_AGENT_ID",
  "AXIS_ENFORCE_LOCKS",
  "AXIS_TOOLSETS",
  "AXIS_SPACE",
  "AXIS_LOCK_TTL_SECONDS",
  "AXIS_GONE_AFTER_SECONDS",
  "AXIS_API_URL",
  "SHARED_CONTEXT_API_URL",
  "AXIS_API_KEY",
  "AXIS_ORG_ID",
  ...["EMBEDDING", "CHAT"].flatMap((kind) => ["URL", "MODEL", "KEY"].map((part) => `AXIS_${kind}_${part}`)),
  "AXIS_MODEL_TIMEOUT_SECONDS",
];
