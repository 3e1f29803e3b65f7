import type { Decision } from "../api/types";

/** Writes a change of winning chance in percentage points, with its sign. */
export function signed(change: number) {
  const points = Math.round(100 * change);
  return points ? `${points > 0 ? "+" : "−"}${Math.abs(points)}` : "0";
}

/** Returns each seat's winning chance in the position after a step. */
export const chancesAfter = ({ chances, luck, revision }: Decision) =>
  chances.map((chance, seat) =>
    Math.max(0, Math.min(1, chance + luck[seat] + (revision?.[seat] ?? 0))),
  );

/** Returns each seat's winning chance after 0, 1, 2… steps, including the luck of the draws. */
export function chancesByStep(decisions: Decision[]): number[][] {
  if (!decisions.length) return [];
  const [{ seat: starter, win, chances }] = decisions;
  const start = chances.map((_, seat) =>
    seat === starter ? win : (1 - win) / (chances.length - 1),
  );
  return [start, ...decisions.map(chancesAfter)];
}
