/** The messages between the page and the site's service worker. */

/** "check" downloads any file that is missing. "take over" makes a waiting version the active one. */
export type ToSiteWorker = "check" | "take over";

export type FromSiteWorker =
  { type: "progress"; bytes: number; total: number } | { type: "checked"; isComplete: boolean };
