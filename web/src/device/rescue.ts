/** Gets the stored games out of the browser when Python cannot start. */

import { openDB } from "idb";
import { saveFile } from "../api/files";
import { storeName } from "./protocol";

/** Returns a function that saves the database as a file, or nothing if no database is stored. */
export async function databaseSaver() {
  const name = storeName(new URL(".", location.href).pathname);
  // Opening a database that does not exist would create an empty one.
  if (!(await indexedDB.databases()).some((one) => one.name === name)) return undefined;
  const store = await openDB(name);
  const pages = (await store.getAll("pages").finally(() => store.close())) as BlobPart[];
  return pages.length ? () => saveFile("splendor.sqlite", new Blob(pages)) : undefined;
}
