/**
 * Follows a table. Plain requests fetch it until its socket speaks, and a socket is opened only
 * after one has succeeded, because Firefox holds back sockets to a server where they have failed.
 */

import { ApiError, DAMAGED, get, NOT_FOUND } from "../api/client";
import type { LogEntry, MoveMessage, ServerMessage, Table } from "../api/types";

/** The server is never silent for more than two seconds, so this is two missed pings. */
const SILENCE_MS = 4500;
const LONGEST_RETRY_MS = 2000;
const LOST = "Connection lost.";

interface Listeners {
  /** Called as a request or a socket starts. Its result is given each table, with the whole log. */
  receiver: () => (table: Table) => void;
  onRefused: (error: ApiError) => void;
  /** Why the table cannot be followed just now; empty once it can. */
  onTrouble: (trouble: string) => void;
  onGone: (error: ApiError) => void;
}

export function connect(id: string, { receiver, onRefused, onTrouble, onGone }: Listeners) {
  const address = `${location.origin.replace("http", "ws")}/api/tables/${id}/live?log=new`;
  let socket: WebSocket | undefined;
  /** `log_from` counts in what the socket has sent, so no HTTP answer may change this. */
  let log: LogEntry[] = [];
  let state: "asking" | "live" | "closed" = "asking";
  let tries = 0;
  /** After the first answer, a request means that the socket is not working. */
  let polling = false;
  let askTimer = 0;
  let silenceTimer = 0;

  function askAfter(ms: number) {
    clearTimeout(askTimer);
    askTimer = setTimeout(ask, ms);
  }
  function ask() {
    // A request may hang for long, and must not hold up the next.
    askTimer = setTimeout(() => failed(new ApiError(LOST)), SILENCE_MS);
    const onTable = receiver();
    const query = polling ? "?polling=true" : "";
    get<Table>(`/tables/${id}${query}`).then((table) => fetched(table, onTable), failed);
  }
  function fetched(table: Table, onTable: (table: Table) => void) {
    if (state !== "asking") return;
    onTrouble("");
    onTable(table);
    socket ??= open();
    polling = true;
    askAfter(LONGEST_RETRY_MS);
  }
  function failed(error: ApiError) {
    if (state !== "asking") return;
    if ([NOT_FOUND, DAMAGED].includes(error.status)) return gone(error);
    onTrouble(error.status ? error.message : LOST);
    askAfter(Math.min(LONGEST_RETRY_MS, 250 * 2 ** tries++));
  }

  function open() {
    const opening = new WebSocket(address);
    const onTable = receiver();
    opening.onopen = () => (expectMessage(), document.hidden && tellVisibility());
    opening.onclose = lost;
    opening.onmessage = (event) => receive(JSON.parse(event.data), onTable);
    return opening;
  }
  /** The server sends a push only to a player who cannot see the table. */
  function tellVisibility() {
    if (socket?.readyState === WebSocket.OPEN)
      socket.send(JSON.stringify({ type: "visibility", visible: !document.hidden }));
  }
  function expectMessage() {
    clearTimeout(silenceTimer);
    silenceTimer = setTimeout(lost, SILENCE_MS);
  }
  function receive(message: ServerMessage, onTable: (table: Table) => void) {
    if (message.type === "gone") return gone(new ApiError("There is no such table.", NOT_FOUND));
    [state, tries] = ["live", 0];
    clearTimeout(askTimer);
    expectMessage();
    onTrouble("");
    if (message.type === "refused") {
      onRefused(new ApiError(message.detail, message.status));
    } else if (message.type === "table") {
      const { table } = message;
      log = log.slice(0, table.log_from).concat(table.log);
      onTable({ ...table, log_from: 0, log });
    }
  }
  function lost() {
    dropSocket();
    if (state !== "live") return;
    state = "asking";
    failed(new ApiError(LOST));
  }
  function dropSocket() {
    clearTimeout(silenceTimer);
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = undefined;
  }

  function gone(error: ApiError) {
    close();
    onGone(error);
  }
  function close() {
    state = "closed";
    document.removeEventListener("visibilitychange", tellVisibility);
    clearTimeout(askTimer);
    dropSocket();
  }
  /** Whether it went out, which does not mean that it arrived. */
  function send(message: MoveMessage) {
    if (state === "live") socket?.send(JSON.stringify(message));
    return state === "live";
  }

  document.addEventListener("visibilitychange", tellVisibility);
  ask();
  return { send, close };
}
