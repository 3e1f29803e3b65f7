import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { Review } from "../api/types";
import { useLoader } from "../api/useLoader";

export type Reviewing = ReturnType<typeof useReview>;

/** Asks for the next decisions until all are in. The server works only while it is asked. */
export function useReview(id: string) {
  const [review, setReview] = useState<Omit<Review, "first">>({
    decisions: [],
    seats: null,
    earlier: [],
  });
  const [stopped, setStopped] = useState(false);
  const { load, drop, failure, wait } = useLoader();
  useEffect(() => {
    if (review.seats || stopped) return;
    load(
      () => post<Review>(`/tables/${id}/review`, { known: review.decisions.length }),
      ({ first, decisions, ...reports }) =>
        setReview({ decisions: [...review.decisions.slice(0, first), ...decisions], ...reports }),
    );
    return drop;
  }, [id, review, stopped, load, drop]);
  return { ...review, stopped, setStopped, failure, wait };
}
