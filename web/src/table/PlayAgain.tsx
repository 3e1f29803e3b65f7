import type { Table } from "../api/types";
import { useOpenTable } from "../setup/useOpenTable";
import { Wait } from "../ui/Notice";

/** The ways for a player of a finished game to play another. */
export function PlayAgain({ table, autofocus }: { table: Table; autofocus?: boolean }) {
  const { open, busy, wait } = useOpenTable();
  if (!table.seats.some((seat) => seat.mine)) return null;
  const rematch =
    table.kind === "solo"
      ? "New deal"
      : table.rematch && table.kind === "link"
        ? "Join the rematch"
        : "Rematch";
  return (
    <>
      <button
        class="button primary"
        autofocus={autofocus}
        disabled={busy}
        onClick={() => open(`/tables/${table.id}/rematch`)}
      >
        {rematch}
      </button>
      {table.kind === "solo" && (
        <button class="button" disabled={busy} onClick={() => open(`/tables/${table.id}/retry`)}>
          Retry this deal
        </button>
      )}
      {busy && table.deal?.par && <Wait>{wait || "Dealing…"}</Wait>}
    </>
  );
}
