import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { Move, Puzzle } from "../api/types";
import { useLoader } from "../api/useLoader";

const PACE_MS = 700;

/** A try at a puzzle. The opponent's reply comes a moment after the solver's step. */
export function usePuzzle(start: Puzzle) {
  const [puzzle, setPuzzle] = useState(start);
  const [{ at, follows }, setPlace] = useState({ at: 0, follows: true });
  const { load, busy, failure } = useLoader();
  const last = puzzle.log.length;
  useEffect(() => {
    if (!follows || at >= last) return;
    const timer = setTimeout(() => setPlace({ at: at + 1, follows }), PACE_MS);
    return () => clearTimeout(timer);
  }, [at, last, follows]);

  const seat = start.positions[0].view.seat;
  const own = puzzle.log.filter((entry) => entry.seat === seat).map(({ move }) => move);
  const send = (body: object) =>
    load(
      () => post<Puzzle>(`/puzzles/${start.id}`, body),
      (next) => {
        const isShown = next.status === "shown";
        setPuzzle(next);
        setPlace({ at: isShown ? 0 : Math.min(last + 1, next.log.length), follows: !isShown });
      },
    );
  const isOpen = puzzle.status === "open" || puzzle.status === "wrong";
  return {
    puzzle,
    at,
    failure,
    isOver: !isOpen && (!follows || at === last),
    play:
      isOpen && !busy && at === last
        ? (move: Move) => send({ moves: [...own, move.move] })
        : undefined,
    giveUp: () => send({ moves: [], give_up: true }),
    step: (to: number) => setPlace({ at: to, follows: false }),
  };
}
