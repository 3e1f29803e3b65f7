import { useEffect, useState } from "preact/hooks";
import { get, remove } from "../api/client";
import type { Table } from "../api/types";
import { showError } from "../ui/Toasts";
import { declinedText, listed } from "../words";
import { isOffered } from "./seating";

/** Others may answer or withdraw, which the finished table does not hear of. */
const REFRESH_MS = 4000;

export type Rematch = ReturnType<typeof useRematch>;

/** Where the reader stands with the table that follows this finished one. */
export function useRematch(table: Table) {
  const id = table.seats.some((seat) => seat.held) && table.rematch;
  const [next, setNext] = useState<Table>();
  const [declines, setDeclines] = useState(0);
  useEffect(() => {
    if (!id) return;
    let timer = 0;
    let wanted = true;
    async function look() {
      const found = await get<Table>(`/tables/${id}`).catch(() => undefined);
      if (!wanted) return;
      setNext(found);
      if (found?.kind === "link" && found.status !== "over") timer = setTimeout(look, REFRESH_MS);
    }
    look();
    return () => ((wanted = false), clearTimeout(timer));
  }, [id, declines]);

  const seats = next?.seats ?? [];
  const joined = seats.filter((seat) => !seat.open && !seat.bot && !seat.invited);
  const offered = next?.status !== "over" && seats.some(isOffered);
  const verb = joined.length === 1 ? "offers" : "offer";
  return {
    next,
    /** In words, while the reader has yet to answer. */
    offer: offered ? `${listed(joined.map((seat) => seat.name))} ${verb} a rematch.` : "",
    /** Says who has declined, if the reader is waiting at the new table. */
    declined: declinedText(next?.declined_by ?? []),
    decline: () => remove(`/tables/${id}`).then(() => setDeclines(declines + 1), showError),
  };
}
