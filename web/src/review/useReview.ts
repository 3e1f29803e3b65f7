import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { Review } from "../api/types";
import { useRequest } from "../api/useRequest";

export type Reviewing = ReturnType<typeof useReview>;

/** Asks for the next decisions until all are in. The server works only while it is asked. */
export function useReview(id: string) {
  const [review, setReview] = useState<Omit<Review, "first">>({ decisions: [], seats: null });
  const [halt, setHalt] = useState<{ error?: string }>();
  const { send, drop, wait } = useRequest();
  useEffect(() => {
    if (review.seats || halt) return;
    send(
      () => post<Review>(`/tables/${id}/review`, { known: review.decisions.length }),
      ({ first, decisions, seats }) =>
        setReview({ decisions: [...review.decisions.slice(0, first), ...decisions], seats }),
      (error) => setHalt({ error: error.message }),
    );
    return drop;
  }, [id, review, halt, send, drop]);
  return { ...review, halt, wait, stop: () => setHalt({}), resume: () => setHalt(undefined) };
}
