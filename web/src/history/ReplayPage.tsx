import { useStep } from "../address";
import { allPresent } from "../api/seats";
import type { Replay, Table } from "../api/types";
import { useFetched } from "../api/useFetched";
import { Icon } from "../art/Icon";
import { Board } from "../board/Board";
import { Status } from "../board/Status";
import { Stepper } from "../board/Stepper";
import { ReviewPage } from "../review/ReviewPage";
import { Link, useQuery, useTitle } from "../router";
import { PlayAgain } from "../table/PlayAgain";
import { Loading } from "../ui/Notice";
import { TopBar } from "../ui/TopBar";

export function ReplayPage({ id }: { id: string }) {
  return useQuery().has("review") ? <ReviewPage id={id} /> : <PlainReplay id={id} />;
}

function PlainReplay({ id }: { id: string }) {
  useTitle("Replay");
  const table = useFetched<Table>(`/tables/${id}`);
  const replay = useFetched<Replay>(`/tables/${id}/replay`);
  if (!table.value || !replay.value) return <Loading error={replay.error ?? table.error} />;
  return <ReplayedGame table={table.value} replay={replay.value} />;
}

function ReplayedGame({ table, replay }: { table: Table; replay: Replay }) {
  const { id } = table;
  const [at, setAt] = useStep(replay.log.length);
  const position = replay.positions[at];
  return (
    <>
      <TopBar status={<Status position={position} assisted={table.assisted} />}>
        <Link to={`/t/${id}/replay?review&at=${at}`} class="button plain">
          Review
        </Link>
        {table.deal && (
          <Link to={`/t/${id}`} class="button plain">
            Result
          </Link>
        )}
        <a class="button plain" href={`/api/tables/${id}/record`} download title="Download">
          <Icon name="download" />
          <span class="wide-only">Download</span>
        </a>
      </TopBar>
      <Board
        position={position}
        seats={allPresent(table.seats)}
        log={replay.log.slice(0, at)}
        moment={at}
        bar={<Stepper at={at} last={replay.log.length} onStep={setAt} />}
        aside={
          <section class="panel rows tight replay-result" aria-label="Result">
            <p>{table.verdict}</p>
            <div class="buttons spread">
              <PlayAgain table={table} />
              <Link to={`/t/${id}/analysis?at=${at}`} class="button">
                Analyse
              </Link>
            </div>
          </section>
        }
      />
    </>
  );
}
