import { useState } from "preact/hooks";
import { stepInAddress } from "../address";
import { get, post } from "../api/client";
import type { Correction, Line, Move } from "../api/types";
import { recordIn } from "../records/links";
import { useChanges } from "./useChanges";

/** A side line branches off from the game after `from` steps. */
interface Side {
  line: Line;
  from: number;
}

export interface Place {
  game: Line;
  /** This holds the side line while it is on the board. */
  side?: Side;
  /** This holds the side line after the player has gone back to the game. */
  left?: Side;
  at: number;
}

export type Lines = ReturnType<typeof useLines>;

/**
 * Holds a game and one side line. If `grows` is true, moves made at the end of an unfinished game
 * are added to it. Moves are removed only if the player agrees, and a side line never changes the
 * game.
 */
export function useLines(opened: Place, grows: boolean) {
  const [place, setPlace] = useState(opened);
  /** A move before the end of a growing game waits here until the player says what it means. */
  const [fork, setFork] = useState<Line>();
  const { game, side, left, at } = place;
  const line = side?.line ?? game;
  const changes = useChanges(line, at);
  /** This is the latest step, up to the current one, that the line shares with the game. */
  const from = Math.min(at, side?.from ?? at);
  const recording = grows && !game.verdict && !side;

  const branch = (next: Line) => setPlace({ game, side: { line: next, from }, at: at + 1 });
  const extend = (next: Line) => setPlace({ game: next, at: at + 1 });

  function play({ move, card }: Move, isTry = false) {
    if (changes.busy) return;
    const mayDrawAnother = line.from_position && card !== null;
    if (line.log[at]?.move === move && !mayDrawAnother) return setPlace({ ...place, at: at + 1 });
    const mayBeReal = recording && !isTry;
    changes.move(move, !mayBeReal, (next) => {
      if (from === at && agrees(game, next, at))
        return setPlace({ game, left: side ?? left, at: at + 1 });
      if (mayBeReal && at === game.log.length) return setPlace({ game: next, left, at: at + 1 });
      if (mayBeReal && game.from_position) return setFork(next);
      branch(next);
    });
  }

  const name = (slot: number) =>
    changes.name(slot, (next) =>
      setPlace(side ? { ...place, side: { ...side, line: next } } : { game: next, at }),
    );
  const correct = (correction: Correction, to = at) =>
    changes.correct(correction, (next) => setPlace({ game: next, at: to }));

  return {
    ...place,
    line,
    from,
    recording,
    picker: changes.picker,
    play,
    name,
    correct,
    fork: fork && {
      later: game.log.length - at,
      refill: otherRefill(game, fork, at),
      onTry: () => branch(fork),
      onReplace: () => extend(fork),
      onCorrect: (correction: Correction) => correct(correction, at + 1),
      onClose: () => setFork(undefined),
    },
    step: (to: number) => setPlace({ ...place, at: to }),
    startTrying: () => setPlace({ game, side: { line: game, from: at }, at }),
    backToGame: () => setPlace({ game, left: side?.line === game ? left : side, at: from }),
    backToSide: () => left && setPlace({ game, side: left, at: left.line.log.length }),
    keepLine: () => setPlace({ game: line, at }),
  };
}

/** Returns true if both lines make the same move at this step and draw the same card. */
function agrees(game: Line, next: Line, at: number) {
  const turn = new RegExp(`^${next.log[at].turn + 1}\\. .*?(draw \\w+|$)`, "m");
  const [old, fresh] = [game, next].map((line) => turn.exec(line.record)?.[1]);
  return game.log[at]?.move === next.log[at].move && old === fresh;
}

function otherRefill(game: Line, next: Line, at: number): Correction | undefined {
  if (game.log[at]?.move !== next.log[at].move) return;
  const [old, fresh] = [game, next].map((line) => line.positions[at + 1].view.market.flat());
  const slot = old.findIndex((card, place) => card !== fresh[place]);
  const [wrong, right] = [old[slot], fresh[slot]];
  return wrong && right ? { piece: "card", wrong, right } : undefined;
}

const read = (record: Blob) => post("/api/analysis/record", { body: record });

/** Returns the side line as text for the browser's history, because a link holds only the game. */
export const memoOf = ({ side, left, at }: Place) => {
  const kept = side ?? left;
  return kept && JSON.stringify({ record: kept.line.record, from: kept.from, at: side && at });
};

/** Loads the game, side line and step that the address and the browser's history describe. */
export async function restorePlace(table?: string): Promise<Place> {
  const memo = history.state;
  const game = await (table
    ? get("/api/tables/{id}/analysis", { path: { id: table } })
    : read(recordIn(location.hash)));
  const inGame = { game, at: stepInAddress(game.log.length) };
  if (!memo) return inGame;
  const { record, from, at } = JSON.parse(memo) as { record: string; from: number; at?: number };
  const side = { line: await read(new Blob([record])), from };
  return at === undefined ? { ...inGame, left: side } : { game, side, at };
}
