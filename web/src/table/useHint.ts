import { useState } from "preact/hooks";
import { CONFLICT, post } from "../api/client";
import type { Hint, Table } from "../api/types";
import { useRequest } from "../api/useRequest";
import { showError } from "../ui/Toasts";

export type Hinting = ReturnType<typeof useHint>;

/** A hint lasts as long as the position that it is for. */
export function useHint({ id, version }: Table) {
  const [hint, setHint] = useState<Hint>();
  const { send, busy, wait } = useRequest();
  const ask = () =>
    send(
      () => post<Hint>(`/tables/${id}/hint`, { version }),
      setHint,
      (error) => error.status !== CONFLICT && showError(error),
    );
  const close = () => setHint(undefined);
  return { hint: hint?.version === version ? hint : undefined, ask, close, busy, wait };
}
