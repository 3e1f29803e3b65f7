import { useState } from "preact/hooks";
import { post } from "../api/client";
import type { Table } from "../api/types";
import { navigate } from "../router";
import { complain } from "../ui/Toasts";

/** Asks the server for a new table and goes to it. */
export function useOpening() {
  const [busy, setBusy] = useState(false);
  function open(path: string, body?: object) {
    setBusy(true);
    post<Table>(path, body)
      .then(
        (table) => navigate(`/t/${table.id}${table.status === "over" ? "/replay" : ""}`),
        complain,
      )
      .finally(() => setBusy(false));
  }
  return { open, busy };
}
