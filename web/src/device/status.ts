/** Holds what the site is doing, for the parts of the page that show it. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Cause } from "./protocol";

export interface Status {
  /** The site's files are downloaded on the first visit, and Python starts at every visit. */
  python:
    | { stage: "downloading"; bytes: number; total: number }
    | { stage: "starting"; share?: number }
    | { stage: "ready" }
    | { stage: "stopped"; cause: Cause; detail: string };
  /** This says whether the site's files are on the device, or else why they are not. */
  offline: "unknown" | "ready" | "unsupported" | "failed";
  /** A new version is on the device, and waits to take over. */
  hasUpdate: boolean;
  /** The browser has agreed not to delete the games when the device runs short of room. */
  isPersistent?: boolean;
  /** This opens the browser's dialog for installing the site, if the browser has offered one. */
  install?: () => void;
}

export let status: Status = { python: { stage: "starting" }, offline: "unknown", hasUpdate: false };

const listeners = new Set<(status: Status) => void>();

export function report(change: Partial<Status>) {
  status = { ...status, ...change };
  listeners.forEach((listener) => listener(status));
}

export function useStatus() {
  const [, setSeen] = useState(status);
  useLayoutEffect(() => {
    listeners.add(setSeen);
    return () => void listeners.delete(setSeen);
  }, []);
  return status;
}
