import { useLocation } from "preact-iso";
import { post } from "../api/client";
import type { Table } from "../api/types";
import { useRequest } from "../api/useRequest";
import { showError } from "../ui/Toasts";

/** Asks the server for a new table and goes to it. */
export function useOpenTable() {
  const { route } = useLocation();
  const { send, busy, wait } = useRequest();
  const arrive = ({ id, status }: Table) => route(`/t/${id}${status === "over" ? "/replay" : ""}`);
  const open = (path: string, body?: object) =>
    send(() => post<Table>(path, body), arrive, showError);
  return { open, busy, wait };
}
