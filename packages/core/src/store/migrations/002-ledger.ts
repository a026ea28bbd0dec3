import { clusteredBy, columns, type Migration } from "../migrate.ts";

const createLedger: Migration = async (db, dialect) => {
  await db.schema
    .createTable("seen")
    .$call(columns(dialect, { agent: "key", file: "key", hash: "text", at: "bigint" }))
    .$call(clusteredBy(dialect, "seen", ["agent", "file"]))
    .execute();
  await db.schema
    .createTable("savedModes")
    .$call(
      columns(dialect, {
        repo: "key",
        file: "key",
        mode: "integer",
        board: "text",
        agent: "key",
        key: "key",
        checkout: "key",
      }),
    )
    .$call(clusteredBy(dialect, "savedModes", ["repo", "file"]))
    .execute();
};

export default createLedger;
