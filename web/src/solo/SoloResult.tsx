import type { Hindsight, SoloDeal, Table } from "../api/types";
import { useFetched } from "../api/useFetched";
import { useOpenTable } from "../setup/useOpenTable";
import { Wait } from "../ui/Notice";
import { Trouble } from "../ui/Trouble";
import { counted } from "../words";
import "./solo.css";

function againstPar(turns: number, par: number) {
  if (turns === par) return "Level with par.";
  const gap = counted(Math.abs(turns - par), "turn");
  return turns < par ? `${gap} under par: you beat the solver.` : `${gap} over par.`;
}

/** What the solver has to say about a finished solo game. */
export function SoloResult({ table, deal }: { table: Table; deal: SoloDeal }) {
  const view = table.position?.view;
  const won = !!view?.winners.length;
  const lookBack = !won && (table.seats[0].mine || (table.imported && table.host));
  if (!view || (!deal.par && !lookBack)) return null;
  return (
    <section class="solver panel rows tight" aria-label="The solver">
      <h2 class="label">The solver · it sees the decks</h2>
      {deal.par && (
        <div class="finding">
          <p>
            <b>Par is {counted(deal.par, "turn")}.</b> {won && againstPar(view.turn, deal.par)}
            {deal.arranged && " The decks were arranged to allow a win."}
          </p>
          <a href={`/t/${table.id}/solution`} class="button">
            Winning line
          </a>
        </div>
      )}
      {lookBack && <LastChance id={table.id} finished={view.turn} />}
    </section>
  );
}

/** It has its full size from the start, so that the answer moves no button of the dialog. */
function LastChance({ id, finished }: { id: string; finished: number }) {
  const { value, failure, wait } = useFetched<Hindsight>(`/tables/${id}/hindsight`);
  const { open, busy } = useOpenTable();
  const turn = value?.turn;
  return (
    <div class="rows tight">
      <div class="last-chance">
        {value && <Finding {...value} finished={finished} />}
        {!value && !failure && <Wait>{wait || "The solver is going through your game."}</Wait>}
        <Trouble failure={failure} />
      </div>
      <div class="buttons spread">
        <button
          class="button"
          disabled={!turn || busy}
          onClick={() => open(`/tables/${id}/retry`, { turn })}
        >
          Retry from there
        </button>
        <a
          href={turn ? `/t/${id}/rescue` : undefined}
          role="link"
          aria-disabled={!turn}
          class="button"
        >
          Show how
        </a>
      </div>
    </div>
  );
}

function Finding({ turn, proven, finished }: Hindsight & { finished: number }) {
  if (!turn) {
    return (
      <p role="status">
        {proven ? "This deal cannot be won." : "No win was found, even from the first turn."}
      </p>
    );
  }
  return (
    <p role="status">
      <b>You could still win at turn {turn}.</b>{" "}
      {turn <= finished &&
        (proven ? "After it, no line wins." : "No win was found from a later turn.")}
    </p>
  );
}
