import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { Best, Moment } from "../api/types";
import { useLoader } from "../api/useLoader";

/** Long enough that a held arrow key starts no search. */
const SETTLE_MS = 120;

/** The best moves, ever deeper. Each look is asked for, so the search ends with the asking. */
export function useBest({ record, at }: Moment, wanted: boolean) {
  const [state, setState] = useState<Partial<Moment> & { best?: Best }>({});
  const { load, drop, failure, wait } = useLoader();
  useEffect(() => {
    if (!wanted) return;
    const ask = (beyond: number) =>
      load(
        () => post<Best>("/analysis/best", { record, at, beyond }),
        (best) => {
          setState({ record, at, best });
          if (!best.final) ask(best.simulations);
        },
      );
    const timer = setTimeout(() => ask(0), SETTLE_MS);
    return () => {
      clearTimeout(timer);
      drop();
    };
  }, [record, at, wanted, load, drop]);
  const { best } = wanted && state.record === record && state.at === at ? state : {};
  return { best, failure, wait };
}
