import { useState } from "preact/hooks";
import { post } from "../api/client";
import type { Correction, Line, Question } from "../api/types";
import { useRequest } from "../api/useRequest";
import { CardPicker } from "../editor/Pickers";
import { showError } from "../ui/Toasts";

type Done = (line: Line) => void;

interface Asking extends Question {
  title: string;
  /** Whether nothing was really drawn, so that any card will do. */
  imagined: boolean;
  answer: (card: number | "unseen" | "none") => void;
}

/** Asks the server to change a line at a step, and the player for any card that it needs. */
export function useChanges(line: Line, at: number, onGiveUp?: () => void) {
  const [asking, setAsking] = useState<Asking>();
  const { send, busy } = useRequest();

  function ask(path: string, body: object, done: Done, onQuestion?: (asked: Question) => void) {
    setAsking(undefined);
    send(
      () => post<Line | Question>(`/analysis/${path}`, { record: line.record, ...body }),
      (reply) => {
        if (!("record" in reply)) return onQuestion?.(reply);
        const positions = [...line.positions.slice(0, reply.first), ...reply.positions];
        done({ ...reply, positions });
      },
      (error) => (onGiveUp?.(), showError(error)),
    );
  }

  const move = (move: string, imagined: boolean, done: Done) =>
    ask("move", { at, move }, done, (asked) => {
      const answer = (draw: unknown) => ask("move", { at, move, draw }, done);
      setAsking({ ...asked, title: "Which card was drawn?", imagined, answer });
    });

  const name = (place: number, done: Done) =>
    ask("name", { at, place }, done, (asked) => {
      const answer = (card: unknown) => ask("name", { at, place, card }, done);
      setAsking({ ...asked, title: "Which card is it?", imagined: false, answer });
    });

  const close = () => (setAsking(undefined), onGiveUp?.());
  return {
    busy,
    move,
    name,
    correct: (correction: Correction, done: Done) => ask("correct", correction, done),
    cut: (cut: { at: number; abandon?: boolean; resign?: number }, done: Done) =>
      ask("cut", cut, done),
    picker: asking && <DrawPicker asking={asking} onClose={close} />,
  };
}

function DrawPicker({ asking, onClose }: { asking: Asking; onClose: () => void }) {
  const { title, cards, blind, may_be_none, imagined, answer } = asking;
  const any = () => answer(cards[Math.floor(Math.random() * cards.length)]);
  return (
    <CardPicker title={title} cards={cards} onPick={answer} onClose={onClose}>
      {imagined && (
        <button class="button" onClick={any}>
          Any card, at random
        </button>
      )}
      {blind && !imagined && (
        <button class="button" onClick={() => answer("unseen")}>
          I did not see it
        </button>
      )}
      {may_be_none && (
        <button class="button" onClick={() => answer("none")}>
          None: the deck is empty
        </button>
      )}
    </CardPicker>
  );
}
