import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { Best, Moment } from "../api/types";
import { useRequest } from "../api/useRequest";

/** Long enough that a held arrow key starts no search. */
const SETTLE_MS = 120;

/** The best moves, ever deeper. Each look is asked for, so the search ends with the asking. */
export function useBest({ record, at }: Moment, wanted: boolean) {
  const [state, setState] = useState<Partial<Moment> & { best?: Best; error?: string }>({});
  const { send, wait } = useRequest();
  useEffect(() => {
    if (!wanted) return;
    let current = true;
    const ask = (beyond: number) =>
      send(
        async () => (current ? post<Best>("/analysis/best", { record, at, beyond }) : null),
        (best) => {
          if (!best || !current) return;
          setState({ record, at, best });
          if (!best.final) ask(best.simulations);
        },
        (error) => current && setState({ record, at, error: error.message }),
      );
    const timer = setTimeout(() => ask(0), SETTLE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [record, at, wanted, send]);
  const { best, error } = wanted && state.record === record && state.at === at ? state : {};
  return { best, error, wait };
}
