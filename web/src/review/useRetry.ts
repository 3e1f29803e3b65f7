import { useState } from "preact/hooks";
import { post } from "../api/client";
import type { Attempt, Move } from "../api/types";
import { useRequest } from "../api/useRequest";
import { showError } from "../ui/Toasts";

export type Retrying = ReturnType<typeof useRetry>;

/** Second tries at one moment: none when `tries` is undefined. */
export function useRetry(id: string, at: number) {
  const [tries, setTries] = useState<(Attempt & { move: Move })[]>();
  const { send, drop, busy, wait } = useRequest();
  const restart = (next?: []) => {
    drop();
    setTries(next);
  };
  const play = (move: Move) =>
    send(
      () => post<Attempt>(`/tables/${id}/review/tries`, { at, move: move.move }),
      (attempt) => setTries((old) => old && [...old, { ...attempt, move }]),
      showError,
    );
  return { tries, busy, wait, play, begin: () => restart([]), end: () => restart() };
}
