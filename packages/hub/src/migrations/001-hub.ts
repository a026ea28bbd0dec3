import { columns, type Migration } from "@axis/core/store/migrate";

const createHub: Migration = async (db, dialect) => {
  await db.schema
    .createTable("documents")
    .$call(columns(dialect, { space: "key", path: "key", content: "text" }))
    .addPrimaryKeyConstraint("documents_key", ["space", "path"])
    .execute();
  await db.schema
    .createTable("pulse")
    .$call(columns(dialect, { id: "integer", at: "bigint" }))
    .addPrimaryKeyConstraint("pulse_key", ["id"])
    .execute();
};

export default createHub;
