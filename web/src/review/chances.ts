import type { Decision } from "../api/types";

/** A change of chance, in points of a hundred. */
export function signed(change: number) {
  const points = Math.round(100 * change);
  return points ? `${points > 0 ? "+" : "−"}${Math.abs(points)}` : "0";
}

export const clamped = (chance: number) => Math.max(0, Math.min(1, chance));

/** Each seat's chance after 0, 1, 2… steps, drawn cards included. */
export function courseOf(decisions: Decision[]): number[][] {
  if (!decisions.length) return [];
  const [{ seat: starter, win, chances }] = decisions;
  const start = chances.map((_, seat) =>
    seat === starter ? win : (1 - win) / (chances.length - 1),
  );
  const after = decisions.map(({ chances, luck }) =>
    chances.map((chance, seat) => clamped(chance + luck[seat])),
  );
  return [start, ...after];
}
