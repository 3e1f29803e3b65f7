import type { League } from "../api/types";

/** Sends an action for this league, and shows what comes of it. */
export type Act = (action: string, body?: object) => void;

export const entrantName = ({ entrants }: League, place: number) =>
  entrants[place].player?.name ?? "Former player";

export const scoreText = (score: number) => `${score}`.replace(/^0\.5$|\.5$/, "½");
