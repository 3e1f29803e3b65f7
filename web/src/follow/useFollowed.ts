import { usePreference } from "../preferences";

/** The game at the real table. The browser keeps it, so a reload loses nothing. */
export interface Followed {
  record: string;
  /** A move that waits for its card to be named. */
  pending?: string;
  /** Where the finished game is kept, and as what. */
  kept?: { table: string; record: string };
}

export const useFollowed = () => usePreference<Followed | null>("followed", null);
