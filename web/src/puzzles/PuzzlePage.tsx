import { useState } from "preact/hooks";
import { seatFor } from "../api/seats";
import type { Puzzle } from "../api/types";
import { useFetched } from "../api/useFetched";
import { Board } from "../board/Board";
import { Prompt } from "../board/Prompt";
import { Status } from "../board/Status";
import { Stepper } from "../board/Stepper";
import { Task } from "../learn/Task";
import { Loading } from "../ui/Notice";
import { Tool, TopBar } from "../ui/TopBar";
import { Trouble } from "../ui/Trouble";
import { useTitle } from "../ui/useTitle";
import { counted, dayText, listed } from "../words";
import { ShareDaily, useDayOf } from "./DailyPuzzle";
import { useSkipped } from "./skipped";
import { THEMES } from "./themes";
import { usePuzzle } from "./usePuzzle";

export function PuzzlePage({ id }: { id: string }) {
  const day = useDayOf(id);
  useTitle(day ? "Daily puzzle" : "Puzzle");
  const { value, failure } = useFetched<Puzzle>(`/puzzles/${id}`);
  return value ? <Solving start={value} day={day} /> : <Loading failure={failure} />;
}

/** `day` is the date of a daily puzzle. */
function Solving({ start, day }: { start: Puzzle; day?: string }) {
  const [sharing, setSharing] = useState(false);
  const { skip } = useSkipped();
  const { puzzle, at, isOver, failure, play, giveUp, step } = usePuzzle(start);
  const { status, positions, log, rating, change } = puzzle;
  const position = positions[at];
  const { seat, players } = position.view;
  const query = new URLSearchParams(location.search);
  query.delete("day");
  const next = `/puzzles/next${query.size ? `?${query}` : ""}`;
  const isFirstTry = start.solved === null;
  const moved =
    isFirstTry && change !== null ? ` (${change < 0 ? "−" : "+"}${Math.abs(change)})` : "";
  const title = `Win in ${counted(puzzle.turns, "turn")}`;
  return (
    <>
      <TopBar status={<Status position={position} />}>
        {day && <Tool icon="link" text="Share" onClick={() => setSharing(true)} />}
        <a href="/puzzles" class="button plain">
          Puzzles
        </a>
      </TopBar>
      <Board
        position={position}
        seats={players.map((_, place) =>
          seatFor(place === seat ? "Player" : "Opponent", place === seat),
        )}
        log={log.slice(0, at)}
        moment={`${at} ${!play}`}
        shown={status === "shown" ? log.at(at) : undefined}
        onMove={play}
        bar={
          isOver ? (
            <Stepper at={at} last={log.length} onStep={step} />
          ) : (
            !play && <Prompt title="…" />
          )
        }
        aside={
          <Task
            title={isOver ? (status === "solved" ? "Solved" : "The solution") : title}
            note={`Your rating: ${rating}${moved}`}
            mood={
              status === "wrong" ? "wrong" : isOver && status === "solved" ? "right" : undefined
            }
            actions={
              <>
                {!isOver && (
                  <button class="button" disabled={status === "solved"} onClick={giveUp}>
                    Show solution
                  </button>
                )}
                {isOver && day && (
                  <button class="button" onClick={() => setSharing(true)}>
                    Share
                  </button>
                )}
                <a
                  href={next}
                  class={isOver ? "button primary" : "button"}
                  onClick={() => puzzle.solved === null && skip(puzzle.id)}
                >
                  {isOver ? "Next puzzle" : "Skip"}
                </a>
              </>
            }
          >
            {day && <b>Daily puzzle, {dayText(day)}. </b>}
            {isOver ? summaryOf(puzzle) : adviceOn(puzzle)}
          </Task>
        }
      />
      {sharing && day && <ShareDaily puzzle={puzzle} day={day} onClose={() => setSharing(false)} />}
      <Trouble floating failure={failure} />
    </>
  );
}

function adviceOn({ status, log, positions, turns }: Puzzle) {
  const { rules, seat } = positions[0].view;
  if (status === "wrong") return "That does not force the win in time. Try another move.";
  if (log.length) return "Right so far. Keep going.";
  if (rules.solo)
    return `A solo game: reach ${rules.target} points in ${counted(turns, "turn")}, whatever is drawn and however many turns are left.`;
  const order = seat ? "You move last in each round." : "Your opponent moves last in each round.";
  return `Win whatever the reply, and whatever is drawn. ${order}`;
}

function summaryOf({ themes, difficulty, status }: Puzzle) {
  const about = listed(themes.map((theme) => THEMES[theme].name.toLowerCase()));
  const lead = status === "shown" ? "Step through it below. " : "";
  return `${lead}Difficulty ${difficulty}${about && `. Themes: ${about}`}.`;
}
