/**
 * Stores the pages of the SQLite database in IndexedDB. The tab that started last owns them, and
 * every write checks that in its own transaction, so no tab can write over another's games.
 */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { storeName } from "../src/device/protocol";

/** This is the version of the two object stores. The database inside has a version of its own. */
const FORMAT = 1;

interface Schema extends DBSchema {
  pages: { key: number; value: Uint8Array };
  owner: { key: "tab"; value: string };
}

const isFull = (error: unknown) => (error as Error).name === "QuotaExceededError";

export class Store {
  private readonly name: string;
  private readonly tab = crypto.getRandomValues(new Uint32Array(4)).join();
  private readonly tabs: BroadcastChannel;
  private connection?: IDBPDatabase<Schema>;

  constructor(
    site: string,
    private readonly listeners: { onReplaced(): void; makeRoom(): Promise<unknown> },
  ) {
    this.name = storeName(site);
    this.tabs = new BroadcastChannel(this.name);
  }

  /** Makes this tab the owner, and returns the pages in order. */
  async takeOver() {
    const [pages] = await this.twiceIfNeeded(async () => {
      const transaction = await this.begin();
      return Promise.all([
        transaction.objectStore("pages").getAll(),
        transaction.objectStore("owner").put(this.tab, "tab"),
        transaction.done,
      ]).catch((error: unknown) => Promise.reject(transaction.error ?? error));
    });
    this.tabs.postMessage("");
    this.tabs.onmessage = () => void this.save([]); // Two tabs may have started at once.
    return pages;
  }

  /** Stores all the pages or none, and drops those beyond `count`. Returns the cause of a failure. */
  async save(pages: [number, Uint8Array][], count = Number.MAX_SAFE_INTEGER) {
    try {
      if (await this.twiceIfNeeded(() => this.write(pages, count))) return undefined;
      this.listeners.onReplaced();
      return "replaced";
    } catch (error) {
      return isFull(error) ? "full" : "failed";
    }
  }

  /** A second try can work on a full device, or if Safari lost its connection while hidden. */
  private async twiceIfNeeded<T>(write: () => Promise<T>) {
    try {
      return await write();
    } catch (error) {
      this.disconnect();
      if (isFull(error)) await this.listeners.makeRoom();
      return write();
    }
  }

  /** Returns false, and writes nothing, if another tab is the owner. */
  private async write(pages: [number, Uint8Array][], count: number) {
    const transaction = await this.begin();
    try {
      if ((await transaction.objectStore("owner").get("tab")) !== this.tab) return false;
      const store = transaction.objectStore("pages");
      const beyond = IDBKeyRange.lowerBound(count, true);
      await Promise.all([store.delete(beyond), ...pages.map(([at, page]) => store.put(page, at))]);
      await transaction.done;
      return true;
    } catch (error) {
      transaction.done.catch(() => undefined);
      abortIfOpen(transaction);
      throw transaction.error ?? error;
    }
  }

  private async begin() {
    this.connection ??= await openDB<Schema>(this.name, FORMAT, {
      upgrade(database) {
        database.createObjectStore("pages");
        database.createObjectStore("owner");
      },
      blocking: () => {
        this.disconnect();
        this.listeners.onReplaced();
      },
      terminated: () => this.disconnect(),
    });
    return this.connection.transaction(["pages", "owner"], "readwrite", { durability: "strict" });
  }

  private disconnect() {
    this.connection?.close();
    this.connection = undefined;
  }
}

/** A write that throws at once leaves its transaction open, and the writes before it would commit. */
function abortIfOpen(transaction: Pick<IDBTransaction, "abort">) {
  try {
    transaction.abort();
  } catch {
    // It has been aborted already.
  }
}
