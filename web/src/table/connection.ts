/** A table's WebSocket, which is opened again whenever it is lost. */

import { type ApiError, get } from "../api/client";
import type { LogEntry, MoveMessage, ServerMessage, Table } from "../api/types";

/** The server is never silent for more than two seconds, so this is two missed pings. */
const SILENCE_MS = 4500;
const LONGEST_RETRY_MS = 3000;

interface Listeners {
  /** With its whole log. */
  onTable: (table: Table) => void;
  onRefused: (error: Error) => void;
  onOnline: (online: boolean) => void;
  onGone: () => void;
}

/** A `lost` move may or may not have reached the server. */
type Delivery = "answered" | "unsent" | "lost";

export type Connection = ReturnType<typeof connect>;

export function connect(id: string, { onTable, onRefused, onOnline, onGone }: Listeners) {
  const address = `${location.origin.replace("http", "ws")}/api/tables/${id}/live?log=new`;
  let socket: WebSocket;
  /** `log_from` counts in what the socket has sent, so no HTTP answer may change this. */
  let log: LogEntry[] = [];
  let pending: { version: number; settle: (delivery: Delivery) => void } | undefined;
  let timer = 0;
  let failures = 0;

  function open() {
    socket = new WebSocket(address);
    socket.onclose = lost;
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    expectMessage();
  }
  function expectMessage() {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }
  function receive(message: ServerMessage) {
    if (message.type === "gone") return gone();
    failures = 0;
    expectMessage();
    onOnline(true);
    if (message.type === "refused") {
      onRefused(new Error(message.detail));
      pending?.settle("answered");
    } else if (message.type === "table") {
      const { table } = message;
      log = log.slice(0, table.log_from).concat(table.log);
      onTable({ ...table, log_from: 0, log });
      if (pending && table.version > pending.version) pending.settle("answered");
    }
  }
  function lost() {
    close();
    onOnline(false);
    pending?.settle("lost");
    timer = setTimeout(open, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++));
    // A refused socket gives no reason, so ask whether the table still exists.
    get(`/tables/${id}`).catch((error: ApiError) => error.status === 404 && gone());
  }
  function gone() {
    close();
    onGone();
  }
  function close() {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  async function sendMove(move: string, version: number): Promise<Delivery> {
    if (socket.readyState !== WebSocket.OPEN) return "unsent";
    socket.send(JSON.stringify({ type: "move", move, version } satisfies MoveMessage));
    return new Promise((settle) => (pending = { version, settle }));
  }

  open();
  return { sendMove, close };
}
