/**
 * Sees a move through: it is sent until a table shows what became of it. That is safe, because the
 * server plays a move only at the version that it names. After a restore that version may be
 * another position, so a move is posted only once the table has been fetched and found the same.
 */

import { type ApiError, CONFLICT, get, post } from "../api/client";
import type { MoveMessage, Table } from "../api/types";
import { continues, hasSameMoves } from "./history";

const RESEND_MS = 2000;
/** No answer, or one that says "not now". */
const PASSING = [0, 429, 502, 503, 504];
/** The clocks stop until the server's disk works again, and then the move must arrive at once. */
const DISK_TROUBLE = 507;

interface Listeners {
  /** Offers it to the socket, and says whether that took it. */
  send: (message: MoveMessage) => boolean;
  /** Called as a request starts. Its result is given the table that answers. */
  receiver: () => (table: Table) => void;
  onUnconfirmed: (unconfirmed: boolean) => void;
  onRefused: (error: Error) => void;
}

export function openOutbox(id: string, { send, receiver, onUnconfirmed, onRefused }: Listeners) {
  /** `table` is the one that the move answers. */
  let pending: { move: string; table: Table; isExplained?: boolean } | undefined;
  let timer = 0;

  function play(move: string, table: Table) {
    if (pending) return;
    pending = { move, table };
    timer = setInterval(() => (onUnconfirmed(true), resend()), RESEND_MS);
    if (!send({ type: "move", move, version: table.version })) resend();
  }

  async function fetchTable() {
    const onTable = receiver();
    const table = await get<Table>(`/tables/${id}`).catch(() => undefined);
    if (table) onTable(table);
    return table;
  }

  async function resend() {
    const sent = pending;
    const table = sent && (await fetchTable());
    if (!table || pending !== sent || !hasSameMoves(table, sent.table)) return;
    post<Table>(`/tables/${id}/moves`, { move: sent.move, version: sent.table.version }).then(
      receiver(),
      (error) => (pending === sent ? refused(error) : undefined),
    );
  }

  async function refused(error: ApiError) {
    const sent = pending;
    if (!sent || PASSING.includes(error.status)) return;
    if (error.status === DISK_TROUBLE) {
      if (!sent.isExplained) onRefused(error);
      sent.isExplained = true;
      return;
    }
    // It may be the move itself that made its version old.
    if (error.status === CONFLICT && !(await fetchTable())) return;
    if (pending === sent) settle(error);
  }

  /** To be told of every table that is shown. */
  function see(table: Table) {
    if (!pending) return;
    const { move, table: before } = pending;
    if (table.version === before.version && hasSameMoves(table, before)) return;
    if (continues(table, before) && table.log[before.log.length]?.move === move) return settle();
    if (!hasSameMoves(table, before) || !table.position?.legal.some((one) => one.move === move))
      return settle(new Error("The table changed before your move arrived, so it was not played."));
    pending = { move, table }; // Only the seats changed.
    resend();
  }

  function settle(refusal?: Error) {
    pending = undefined;
    clearInterval(timer);
    onUnconfirmed(false);
    if (refusal) onRefused(refusal);
  }

  /** Gives up the move that is waiting, and says whether there was one. */
  function drop() {
    const hadMove = !!pending;
    settle();
    return hadMove;
  }

  return { play, refused, see, drop };
}
