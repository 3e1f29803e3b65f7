import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { type ApiError, CONFLICT, get, post } from "../api/client";
import type { Table } from "../api/types";
import { showError } from "../ui/Toasts";
import { connect } from "./connection";
import { openOutbox } from "./outbox";

/** Sends an action for this table, and shows what comes of it. */
export type Act = (action: string, body?: object) => Promise<void>;
export type Play = (move: string, table: Table) => void;

/** A table that follows the server, and the ways to change it. */
export function useLiveTable(id: string) {
  const [table, setTable] = useState<Table>();
  const [trouble, setTrouble] = useState("");
  const [gone, setGone] = useState<ApiError>();
  const [unconfirmed, setUnconfirmed] = useState(false);
  const moves = useRef<ReturnType<typeof openOutbox> | null>(null);

  // An answer to a request can arrive after a newer message of the socket.
  const accept = useCallback((next: Table) => {
    setTable((old) => (old && old.version >= next.version ? old : next));
    moves.current?.see(next);
  }, []);

  useEffect(() => {
    const outbox = openOutbox(id, {
      send: (message) => connection.send(message),
      onTable: accept,
      onUnconfirmed: setUnconfirmed,
      onRefused: showError,
    });
    const connection = connect(id, {
      onTable(next) {
        // Presence changes within a version.
        setTable((old) => (old && old.version > next.version ? old : next));
        outbox.see(next);
      },
      onRefused: outbox.refused,
      onTrouble: setTrouble,
      onGone: (error) => (outbox.close(), setGone(error)),
    });
    moves.current = outbox;
    return () => (connection.close(), outbox.close());
  }, [id, accept]);

  const act: Act = async (action, body) => {
    try {
      accept(await post<Table>(`/tables/${id}/${action}`, body));
    } catch (error) {
      showError(error as Error);
      if ((error as ApiError).status === CONFLICT)
        get<Table>(`/tables/${id}`).then(accept, showError);
    }
  };
  const play: Play = (move, seen) => moves.current?.play(move, seen);

  return { table, trouble, gone, unconfirmed, accept, act, play };
}
