import { useState } from "preact/hooks";
import type { Correction, Line, Move } from "../api/types";
import { useChanges } from "./useChanges";

/** Another line, which leaves the game after `from` steps. */
interface Side {
  line: Line;
  from: number;
}

export interface Place {
  game: Line;
  /** The side line, while it is on the board. */
  side?: Side;
  /** The side line, after going back to the game. */
  left?: Side;
  at: number;
}

export type Lines = ReturnType<typeof useLines>;

/**
 * A game and one line beside it. An unfinished game that `grows` takes on the moves made at its
 * end. It loses none without the player's word, and a side line never changes it.
 */
export function useLines(opened: Place, grows: boolean) {
  const [place, setPlace] = useState(opened);
  /** A move made earlier in a growing game, which may be a try or a correction. */
  const [fork, setFork] = useState<Line>();
  const { game, side, left, at } = place;
  const line = side?.line ?? game;
  const changes = useChanges(line, at);
  /** The last step up to here that the game shares. */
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

/** Whether both make the same move at this step, and draw the same card. */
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
