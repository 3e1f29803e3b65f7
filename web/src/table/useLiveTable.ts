import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { type ApiError, get, post } from "../api/client";
import type { Table } from "../api/types";
import { showError } from "../ui/Toasts";
import { type Connection, connect } from "./connection";

const CONFLICT = 409;

/** Sends an action for this table, and shows what comes of it. */
export type Act = (action: string, body?: object) => Promise<void>;
export type Play = (move: string, version: number) => Promise<void>;

/** A table that follows the server, and the ways to change it. */
export function useLiveTable(id: string) {
  const [table, setTable] = useState<Table>();
  const [online, setOnline] = useState(true);
  const [gone, setGone] = useState(false);
  const connection = useRef<Connection | null>(null);

  useEffect(() => {
    connection.current = connect(id, {
      // Presence changes within a version.
      onTable: (next) => setTable((old) => (old && old.version > next.version ? old : next)),
      onRefused: showError,
      onOnline: setOnline,
      onGone: () => setGone(true),
    });
    return connection.current.close;
  }, [id]);

  // An answer to a request can arrive after a newer message of the socket.
  const accept = useCallback(
    (next: Table) => setTable((old) => (old && old.version >= next.version ? old : next)),
    [],
  );

  async function act(action: string, body?: object, repeated = false) {
    try {
      accept(await post<Table>(`/tables/${id}/${action}`, body));
    } catch (error) {
      const outdated = (error as ApiError).status === CONFLICT;
      if (!(outdated && repeated)) showError(error as Error);
      if (outdated) get<Table>(`/tables/${id}`).then(accept, showError);
    }
  }

  async function play(move: string, version: number) {
    const delivery = await connection.current?.sendMove(move, version);
    // A lost move is safe to repeat: if it did arrive, its version is out of date.
    if (delivery !== "answered") await act("moves", { move, version }, delivery === "lost");
  }

  return { table, online, gone, accept, act, play };
}
