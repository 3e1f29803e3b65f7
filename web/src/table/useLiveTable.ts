import { useCallback, useEffect, useState } from "preact/hooks";
import { type ApiError, get } from "../api/client";
import type { ServerMessage, Table } from "../api/types";

/** The server pings every two seconds, so this is two missed pings. */
const SILENCE_MS = 4500;
const LONGEST_RETRY_MS = 3000;

/** Sends an action for this table, and shows what comes of it. */
export type Act = (action: string, body?: object) => Promise<void>;

/** A table that follows the server, and finds it again after a lost connection. */
export function useLiveTable(id: string) {
  const [table, setTable] = useState<Table>();
  const [online, setOnline] = useState(true);
  const [gone, setGone] = useState(false);
  // An answer to a request can arrive after a newer message of the socket.
  const accept = useCallback(
    (next: Table) => setTable((old) => (old && old.version >= next.version ? old : next)),
    [],
  );

  useEffect(() => {
    let socket: WebSocket;
    let timer = 0;
    let failures = 0;

    function hangUp() {
      clearTimeout(timer);
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    function end() {
      hangUp();
      setGone(true);
    }
    function lost() {
      hangUp();
      setOnline(false);
      timer = setTimeout(connect, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++));
      // A refused socket gives no reason, so ask whether the table still exists.
      get(`/tables/${id}`).catch((error: ApiError) => error.status === 404 && end());
    }
    function listen() {
      clearTimeout(timer);
      timer = setTimeout(lost, SILENCE_MS);
    }
    function connect() {
      socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${id}/live`);
      socket.onclose = lost;
      socket.onmessage = (event) => {
        const message: ServerMessage = JSON.parse(event.data);
        if (message.type === "gone") return end();
        failures = 0;
        listen();
        setOnline(true);
        if (message.type !== "table") return;
        setTable((old) => (old && old.version > message.table.version ? old : message.table));
      };
      listen();
    }

    connect();
    return hangUp;
  }, [id]);

  return { table, online, gone, accept };
}
