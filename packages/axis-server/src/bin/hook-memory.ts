export { catchUpOnFolders } from "@axis/core/actions/memory/start";
