import type { Table } from "../api/types";
import { useOpenTable } from "../setup/useOpenTable";
import { Wait } from "../ui/Notice";
import { type Rematch, useRematch } from "./useRematch";

/** The ways for someone who sat at a finished game to play another. */
export function PlayAgain({ table }: { table: Table }) {
  const rematch = useRematch(table);
  return (
    <>
      <NextGame table={table} rematch={rematch} />
      <Offer rematch={rematch} />
    </>
  );
}

function rematchText({ kind }: Table, { next, offer }: Rematch) {
  if (!next) return kind === "solo" ? "New deal" : "Rematch";
  if (kind === "solo") return "Go to the next deal";
  const seated = next.seats.some((seat) => seat.held);
  if (offer || (!seated && next.status === "waiting")) return "Join the rematch";
  return seated ? "Go to the rematch" : "Watch the rematch";
}

interface Props {
  table: Table;
  rematch: Rematch;
  autofocus?: boolean;
}

export function NextGame({ table, rematch, autofocus }: Props) {
  const { open, busy, wait } = useOpenTable();
  const retry = table.kind === "solo" && (
    <button class="button" disabled={busy} onClick={() => open(`/tables/${table.id}/retry`)}>
      Retry this deal
    </button>
  );
  if (table.imported && table.host) return <>{retry}</>;
  if (!table.seats.some((seat) => seat.held)) return null;
  return (
    <>
      <button
        class="button primary"
        autofocus={autofocus}
        disabled={busy}
        onClick={() => open(`/tables/${table.id}/rematch`)}
      >
        {rematchText(table, rematch)}
      </button>
      {retry}
      {busy && table.deal?.par && <Wait>{wait || "Dealing…"}</Wait>}
    </>
  );
}

/** Shows a rematch that waits for the reader's answer, or else who has declined theirs. */
export function Offer({ rematch: { offer, declined, decline } }: { rematch: Rematch }) {
  if (!offer && !declined) return null;
  if (!offer) {
    return (
      <p class="offer" role="status">
        <b>{declined}</b>
      </p>
    );
  }
  return (
    <div class="offer" role="status">
      <p>
        <b>{offer}</b> <span class="quiet">Declining costs nothing.</span>
      </p>
      <button class="button" onClick={decline}>
        Decline
      </button>
    </div>
  );
}
