import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { post } from "../api/client";
import { seatFor } from "../api/seats";
import type { Exercise, ExerciseResult, Move } from "../api/types";
import { useFetched } from "../api/useFetched";
import { useLoader } from "../api/useLoader";
import { Board } from "../board/Board";
import { Prompt } from "../board/Prompt";
import { Status } from "../board/Status";
import { Task } from "../learn/Task";
import { MoveSign } from "../review/marks";
import { verdictOn } from "../review/Retry";
import { Loading } from "../ui/Notice";
import { TopBar } from "../ui/TopBar";
import { Trouble } from "../ui/Trouble";
import { useTitle } from "../ui/useTitle";

/** The player's own mistakes: those that are due, or all of one kind. */
export function PracticePage() {
  useTitle("Your mistakes");
  const { kind } = useLocation().query;
  const [done, setDone] = useState(0);
  // One that is answered is no longer due, so only a kind is stepped through by number.
  const query = new URLSearchParams(kind ? { kind, skip: `${done}` } : { done: `${done}` });
  const { value, failure } = useFetched<Exercise | null>(`/exercises/next?${query}`);
  if (value === undefined) return <Loading failure={failure} />;
  if (value) return <Practice key={done} exercise={value} onNext={() => setDone(done + 1)} />;
  return (
    <>
      <TopBar />
      <main class="page narrow panel rows">
        <h1>{done ? "All done for now" : "Nothing to practise now"}</h1>
        <p>
          The mistakes of your games become exercises. One that you miss comes back in ten minutes.
          Solve it when it is due, and it comes back after a day, then four, then fifteen.
        </p>
        <a href="/progress" class="button primary">
          Your progress
        </a>
      </main>
    </>
  );
}

function Practice({ exercise, onNext }: { exercise: Exercise; onNext: () => void }) {
  const { table, at, names, position, played, left } = exercise;
  const [result, setResult] = useState<ExerciseResult & { move?: Move }>();
  const { load, busy, wait, failure } = useLoader();
  const { attempt, answer } = result ?? {};
  const send = (move?: Move) =>
    load(
      () => post<ExerciseResult>(`/exercises/${table}/${at}`, { move: move?.move ?? null }),
      (judged) => setResult({ ...judged, move }),
    );
  const title = attempt
    ? answer
      ? "Well found"
      : "Not that one"
    : answer
      ? "The answer"
      : "Find a better move";
  const isBest = result?.move?.move === answer?.best.move || !attempt;
  return (
    <>
      <TopBar status={<Status position={position} />}>
        <a href="/progress" class="button plain">
          Progress
        </a>
      </TopBar>
      <Board
        position={position}
        seats={names.map((name, seat) => seatFor(name, seat === played.seat))}
        log={[]}
        moment={busy}
        shown={answer ? (result?.move ?? answer.best) : undefined}
        onMove={answer || busy ? undefined : send}
        bar={(answer || busy) && <Prompt title={busy ? wait || "Judging your move…" : title} />}
        aside={
          <Task
            title={title}
            note={`${left} to do`}
            mood={attempt ? (answer ? "right" : "wrong") : undefined}
            actions={
              answer ? (
                <>
                  <a href={`/t/${table}/replay?review&at=${at}`} class="button">
                    See the game
                  </a>
                  <button class="button primary" onClick={onNext}>
                    Next
                  </button>
                </>
              ) : (
                <button class="button" onClick={() => send()}>
                  Show answer
                </button>
              )
            }
          >
            {answer && isBest ? (
              answer.advice
            ) : attempt ? (
              verdictOn(attempt)
            ) : (
              <p class="played">
                In the game you played <MoveSign move={played} />
              </p>
            )}
          </Task>
        }
      />
      <Trouble floating failure={failure} />
    </>
  );
}
