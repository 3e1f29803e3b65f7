import { useStep } from "../address";
import { seatFor } from "../api/seats";
import type { Solution } from "../api/types";
import { useFetched } from "../api/useFetched";
import { Board } from "../board/Board";
import { Status } from "../board/Status";
import { Stepper } from "../board/Stepper";
import { Loading } from "../ui/Notice";
import { TopBar } from "../ui/TopBar";
import { useTitle } from "../ui/useTitle";
import { counted } from "../words";

/** The solver's win, from the deal or as the `rescue` of a lost game, with each move pointed out. */
export function SolutionPage({ id, rescue = false }: { id: string; rescue?: boolean }) {
  useTitle("Winning line");
  const { value, failure, wait } = useFetched<Solution>(`/tables/${id}/solution?rescue=${rescue}`);
  return value ? (
    <WinningLine id={id} solution={value} />
  ) : (
    <Loading failure={failure} wait={wait} />
  );
}

export const RescuePage = ({ id }: { id: string }) => <SolutionPage id={id} rescue />;

function WinningLine({ id, solution }: { id: string; solution: Solution }) {
  const { positions, log, start } = solution;
  const [at, setAt] = useStep(log.length, { usual: start });
  const next = log.at(at);
  const turns = counted(positions[log.length].view.turn, "turn");
  return (
    <>
      <TopBar status={<Status position={positions[at]} />}>
        <a href={`/t/${id}`} class="button plain">
          Your result
        </a>
      </TopBar>
      <Board
        position={positions[at]}
        seats={[seatFor("Solver", false)]}
        log={log.slice(0, at)}
        moment={at}
        shown={next}
        bar={<Stepper at={at} last={log.length} onStep={setAt} />}
        aside={
          <section class="coach panel" aria-label="Winning line">
            <h2>A win in {turns}</h2>
            <p>
              {next
                ? `${at < start ? "The player" : "The solver, which sees the decks,"} then ${next.text}.`
                : "That wins the game."}
            </p>
          </section>
        }
      />
    </>
  );
}
