import { useState } from "preact/hooks";
import { useStep } from "../address";
import { allPresent } from "../api/seats";
import type { Replay, Table } from "../api/types";
import { useFetched } from "../api/useFetched";
import { Board } from "../board/Board";
import { Status } from "../board/Status";
import { Stepper } from "../board/Stepper";
import { classes } from "../ui/classes";
import { Loading } from "../ui/Notice";
import { TopBar } from "../ui/TopBar";
import { useTitle } from "../ui/useTitle";
import { Graph } from "./Graph";
import { isFault } from "./marks";
import { MoveList } from "./MoveList";
import { Progress } from "./Progress";
import { NextMistake, Remark, RemarkCard } from "./Remark";
import { Retry } from "./Retry";
import { Summary } from "./Summary";
import { useRetry } from "./useRetry";
import { type Reviewing, useReview } from "./useReview";
import "./review.css";
import "./graph.css";
import "./layout.css";

export function ReviewPage({ id }: { id: string }) {
  useTitle("Review");
  const table = useFetched<Table>(`/tables/${id}`);
  const replay = useFetched<Replay>(`/tables/${id}/replay?movers=true`);
  const review = useReview(id);
  if (!table.value || !replay.value) return <Loading error={replay.error ?? table.error} />;
  return <ReviewedGame table={table.value} replay={replay.value} review={review} />;
}

interface Props {
  table: Table;
  replay: Replay;
  review: Reviewing;
}

/** The table stands as its mover saw it, just before the move that the remark is about. */
function ReviewedGame({ table, replay: { positions, log }, review }: Props) {
  const [at, setAt] = useStep(log.length, { query: "review&" });
  const mySeat = table.seats.findIndex((seat) => seat.mine);
  const [focus, setFocus] = useState(Math.max(0, mySeat));
  const retry = useRetry(table.id, at);

  const { decisions } = review;
  const names = table.seats.map((seat) => seat.name);
  const [position, entry, decision] = [positions[at], log.at(at), decisions.at(at)];
  const better = position.legal.find(({ move }) => move === decision?.best && move !== entry?.move);
  const faulted = decision && isFault(decision);
  const answer = faulted ? better : undefined;
  const solved = retry.tries?.find((tried) => tried.accepted)?.move;
  const choosing = retry.tries && !solved;
  const learner = retry.tries ? entry?.seat : focus;
  const nextFault = decisions.findIndex((d, step) => step > at && d.seat === learner && isFault(d));

  function show(step: number) {
    retry.end();
    setAt(step);
  }
  function tryAgain(step: number) {
    retry.begin();
    setAt(step);
  }
  /** On a phone, the summary lies below the board. */
  const fromSummary = (go: (step: number) => void) => (step: number) => {
    go(step);
    scrollTo(0, 0);
  };

  const next = nextFault >= 0 && (
    <NextMistake
      mark={decisions[nextFault].mark}
      primary={!!solved}
      onClick={() => (retry.tries ? tryAgain : show)(nextFault)}
    />
  );
  const toSummary = review.seats && (
    <button
      class="button to-summary"
      onClick={() => document.querySelector(".summary")?.scrollIntoView()}
    >
      Summary
    </button>
  );
  const remark = !entry ? (
    <RemarkCard title="The end" actions={toSummary}>
      <p>{table.verdict}</p>
    </RemarkCard>
  ) : retry.tries ? (
    <Retry retry={retry} name={names[entry.seat]} entry={entry} next={next} />
  ) : (
    <Remark
      name={names[entry.seat]}
      entry={entry}
      decision={decision}
      better={better}
      actions={
        <>
          {faulted ? (
            <button class="button primary" onClick={() => tryAgain(at)}>
              Try again
            </button>
          ) : (
            toSummary
          )}
          {next}
        </>
      }
    />
  );
  const cursor = { at, last: log.length, onStep: show };

  return (
    <div class={classes("review", { choosing, answered: retry.tries ? solved : answer })}>
      <TopBar status={<Status position={position} assisted={table.assisted} />}>
        <a href={`/t/${table.id}/analysis?at=${at}`} class="button plain">
          Analyse
        </a>
        <a href={`/t/${table.id}`} class="button plain">
          Result
        </a>
      </TopBar>
      <Board
        position={position}
        seats={allPresent(table.seats)}
        log={log.slice(0, at)}
        moment={`${at} ${retry.tries?.length}`}
        shown={retry.tries ? solved : (answer ?? entry)}
        onMove={choosing ? retry.play : undefined}
        bar={
          !choosing && (
            <>
              <Graph decisions={decisions} names={names} focus={focus} {...cursor} />
              <Stepper {...cursor} />
            </>
          )
        }
        aside={remark}
        moves={<MoveList log={log} decisions={decisions} names={names} at={at} onStep={show} />}
        belowSeats={
          review.seats ? (
            <Summary
              reports={review.seats}
              decisions={decisions}
              log={log}
              names={names}
              focus={focus}
              onFocus={setFocus}
              onStep={fromSummary(show)}
              onRetry={fromSummary(tryAgain)}
            />
          ) : (
            <Progress review={review} steps={log.length} />
          )
        }
      />
    </div>
  );
}
