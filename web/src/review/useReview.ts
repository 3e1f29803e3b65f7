import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { Review } from "../api/types";
import { useLoader } from "../api/useLoader";

export type Reviewing = ReturnType<typeof useReview>;

const NOTHING: Omit<Review, "first"> = { decisions: [], seats: null, earlier: [] };

/** Asks for the next decisions until all are in. The server works only while it is asked. */
export function useReview(id: string) {
  const [review, setReview] = useState(NOTHING);
  const [stopped, setStopped] = useState(false);
  const [afresh, setAfresh] = useState(false);
  const { load, drop, failure, wait } = useLoader();
  useEffect(() => {
    if (review.seats || stopped) return;
    load(
      () => post<Review>(`/tables/${id}/review`, { known: review.decisions.length, afresh }),
      ({ first, decisions, ...reports }) =>
        setReview({ decisions: [...review.decisions.slice(0, first), ...decisions], ...reports }),
    );
    return drop;
  }, [id, review, stopped, afresh, load, drop]);
  function startOver() {
    setAfresh(true);
    setReview(NOTHING);
  }
  const isOld = review.decisions.some((decision) => !decision.best_line);
  return {
    ...review,
    startOver: isOld ? startOver : undefined,
    stopped,
    setStopped,
    failure,
    wait,
  };
}
