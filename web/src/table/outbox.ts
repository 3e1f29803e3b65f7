/**
 * Sees a move through: it is sent until a table shows what became of it. That is safe, because the
 * server plays a move only at the version that it names.
 */

import { type ApiError, CONFLICT, get, post } from "../api/client";
import type { MoveMessage, Table } from "../api/types";

const RESEND_MS = 2000;
/** No answer, or one that says "not now". */
const PASSING = [0, 429, 502, 503, 504];

interface Listeners {
  /** Offers it to the socket, and says whether that took it. */
  send: (message: MoveMessage) => boolean;
  onTable: (table: Table) => void;
  onUnconfirmed: (unconfirmed: boolean) => void;
  onRefused: (error: Error) => void;
}

export function openOutbox(id: string, { send, onTable, onUnconfirmed, onRefused }: Listeners) {
  /** `at` is its place in the log. */
  let pending: { move: string; version: number; at: number } | undefined;
  let timer = 0;

  function play(move: string, { version, log }: Table) {
    if (pending) return;
    pending = { move, version, at: log.length };
    timer = setInterval(() => (onUnconfirmed(true), resend()), RESEND_MS);
    if (!send({ type: "move", move, version })) resend();
  }

  function resend() {
    const sent = pending;
    if (!sent) return;
    post<Table>(`/tables/${id}/moves`, { move: sent.move, version: sent.version }).then(
      onTable,
      (error) => (pending === sent ? refused(error) : undefined),
    );
  }

  async function refused(error: ApiError) {
    const sent = pending;
    if (!sent || PASSING.includes(error.status)) return;
    if (error.status === CONFLICT) {
      // It may be the move itself that made its version old.
      const table = await get<Table>(`/tables/${id}`).catch(() => undefined);
      if (!table) return;
      onTable(table);
    }
    if (pending === sent) settle(error);
  }

  /** To be told of every table that arrives. */
  function see({ version, log, position }: Table) {
    if (!pending || version <= pending.version) return;
    const { move, at } = pending;
    if (log[at]?.move === move) return settle();
    if (log.length !== at || !position?.legal.some((legal) => legal.move === move))
      return settle(new Error("The table changed before your move arrived, so it was not played."));
    pending = { move, version, at }; // Only the seats changed.
    resend();
  }

  function settle(refusal?: Error) {
    pending = undefined;
    clearInterval(timer);
    onUnconfirmed(false);
    if (refusal) onRefused(refusal);
  }

  return { play, refused, see, close: () => settle() };
}
