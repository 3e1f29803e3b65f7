import { useLocation } from "preact-iso";
import { useMutation } from "../api/queries";
import type { Table } from "../api/types";
import { showError } from "../ui/Toasts";

/** Asks the server for a new table and goes to it. */
export function useOpenTable() {
  const { route } = useLocation();
  const { send, busy, wait } = useMutation();
  const arrive = ({ id, status }: Table) => route(`/t/${id}${status === "over" ? "/replay" : ""}`);
  const open = (request: () => Promise<Table>) => send(request, arrive, showError);
  return { open, busy, wait };
}
