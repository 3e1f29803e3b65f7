import { useState } from "preact/hooks";
import { post } from "../api/client";
import type { Line, Move, Question } from "../api/types";
import { useRequest } from "../api/useRequest";
import { showError } from "../ui/Toasts";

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

interface Asking extends Question {
  title: string;
  answer: (card: number | "unseen") => void;
}

/** A game and one line beside it. A game that `grows` takes on the moves played at its end. */
export function useLines(opened: Place, grows: boolean) {
  const [place, setPlace] = useState(opened);
  const [asking, setAsking] = useState<Asking>();
  const { send, busy } = useRequest();
  const { game, side, left, at } = place;
  const line = side?.line ?? game;
  /** The last step up to here that the game shares. */
  const from = Math.min(at, side?.from ?? at);

  function ask(path: string, body: object, field: string, title: string, done: (l: Line) => void) {
    setAsking(undefined);
    send(
      () => post<Line | Question>(path, { record: line.record, at, ...body }),
      (reply) => {
        if ("record" in reply) {
          const positions = [...line.positions.slice(0, reply.first), ...reply.positions];
          return done({ ...reply, positions });
        }
        const answer = (card: unknown) => ask(path, { ...body, [field]: card }, field, title, done);
        setAsking({ ...reply, title, answer });
      },
      showError,
    );
  }

  function play({ move, card }: Move) {
    if (busy) return;
    const mayDrawAnother = line.from_position && card !== null;
    if (line.log[at]?.move === move && !mayDrawAnother) return setPlace({ ...place, at: at + 1 });
    ask("/analysis/move", { move }, "draw", "Which card was drawn?", (next) => {
      const inGame = from === at && String(game.log[at]?.move) === move && !mayDrawAnother;
      if (inGame) return setPlace({ game, left: side ?? left, at: at + 1 });
      if (grows && from === game.log.length && !game.verdict)
        return setPlace({ game: next, left: side ?? left, at: at + 1 });
      setPlace({ game, side: { line: next, from }, at: at + 1 });
    });
  }

  const name = (slot: number) =>
    ask("/analysis/name", { place: slot }, "card", "Which card is it?", (next) =>
      setPlace(side ? { ...place, side: { ...side, line: next } } : { game: next, at }),
    );

  return {
    ...place,
    line,
    from,
    asking,
    play,
    name,
    stopAsking: () => setAsking(undefined),
    step: (to: number) => setPlace({ ...place, at: to }),
    backToGame: () => setPlace({ game, left: side, at: from }),
    backToSide: () => left && setPlace({ game, side: left, at: left.line.log.length }),
    keepLine: () => setPlace({ game: line, at }),
  };
}
