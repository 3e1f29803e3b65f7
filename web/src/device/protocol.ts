/**
 * The messages between the page and the two workers of the site that needs no server.
 * Both workers run Python. The first answers the API, and the second runs the engine for it.
 */

/** The page sends this first, to each worker. */
export interface Start {
  type: "start";
  role: "server" | "engine";
  /** This is the full address of the folder that holds Python, with a final slash. */
  runtime: string;
  /** The two workers talk to each other through the two ends of one channel. */
  peer: MessagePort;
}

export type ToServer =
  | {
      type: "request";
      id: number;
      method: string;
      /** The path begins with `/api/`, and includes the query. */
      path: string;
      headers: [string, string][];
      body: ArrayBuffer;
    }
  | { type: "open"; id: number; path: string }
  | { type: "send"; id: number; text: string }
  | { type: "close"; id: number };

/** Why a worker cannot go on. Nothing that was stored is changed by any of these. */
export type Cause =
  /** Python could not be loaded, or it crashed. */
  | "python"
  /** The browser does not let the site store anything. */
  | "storage"
  /** The games were stored by a later version of the site. */
  | "newer"
  /** Another tab has taken over the games. */
  | "replaced";

export type FromWorker =
  | { type: "progress"; share: number }
  /** The worker has started. Messages that were sent before this were queued, and not lost. */
  | { type: "ready" }
  | { type: "stopped"; cause: Cause; detail: string }
  | { type: "response"; id: number; status: number; headers: [string, string][]; body: ArrayBuffer }
  | { type: "opened"; id: number }
  | { type: "message"; id: number; text: string }
  | { type: "closed"; id: number; code: number };

/** Returns the name of the IndexedDB database that holds the games of the site at this path. */
export const storeName = (site: string) => `splendor ${site}`;
