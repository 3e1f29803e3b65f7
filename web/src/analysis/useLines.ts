import { useState } from "preact/hooks";
import { post } from "../api/client";
import type { Move } from "../api/types";
import { useRequest } from "../api/useRequest";
import { complain } from "../ui/Toasts";
import type { Line, Question } from "./types";

interface Place {
  game: Line;
  /** Another line, which leaves the game after `from` steps. */
  side?: { line: Line; from: number };
  at: number;
}

interface Asking extends Question {
  title: string;
  answer: (card: number | "unseen") => void;
}

/** A game and one line beside it. A game that `grows` takes on the moves played at its end. */
export function useLines(opened: Line, start: number, grows: boolean) {
  const [place, setPlace] = useState<Place>({ game: opened, at: start });
  const [asking, setAsking] = useState<Asking>();
  const { send, busy } = useRequest();
  const { game, side, at } = place;
  const line = side?.line ?? game;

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
      complain,
    );
  }

  function play({ move, card }: Move) {
    if (busy) return;
    const mayDrawAnother = line.from_position && card !== null;
    if (line.log[at]?.move === move && !mayDrawAnother) return setPlace({ ...place, at: at + 1 });
    ask("/analysis/move", { move }, "draw", "Which card was drawn?", (next) => {
      const from = Math.min(at, side?.from ?? at);
      const inGame = from === at && String(game.log[at]?.move) === move && !mayDrawAnother;
      if (inGame) return setPlace({ game, at: at + 1 });
      if (grows && from === game.log.length && !game.verdict)
        return setPlace({ game: next, at: at + 1 });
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
    asking,
    play,
    name,
    stopAsking: () => setAsking(undefined),
    step: (to: number) => setPlace({ ...place, at: to }),
    backToGame: () => setPlace({ game, at: Math.min(at, side?.from ?? at) }),
    keepLine: () => setPlace({ game: line, at }),
  };
}
