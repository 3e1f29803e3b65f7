import { stepInAddress } from "../address";
import { get, post } from "../api/client";
import type { Line } from "../api/types";
import { recordIn } from "../records/links";
import type { Place } from "./useLines";

const read = (record: Blob) => post<Line>("/analysis/record", record);

/** A link holds only the game, so the browser's history holds the side line. */
export const memoOf = ({ side, left, at }: Place) => {
  const kept = side ?? left;
  return kept && JSON.stringify({ record: kept.line.record, from: kept.from, at: side && at });
};

/** The place that the address and its memo stand for. */
export async function restorePlace(table?: string): Promise<Place> {
  const memo = history.state;
  const game = await (table
    ? get<Line>(`/tables/${table}/analysis`)
    : read(recordIn(location.hash)));
  const inGame = { game, at: stepInAddress(game.log.length) };
  if (!memo) return inGame;
  const { record, from, at } = JSON.parse(memo) as { record: string; from: number; at?: number };
  const side = { line: await read(new Blob([record])), from };
  return at === undefined ? { ...inGame, left: side } : { game, side, at };
}
