import type { Reviewing } from "./useReview";

/** How far an unfinished review has come. */
export function Progress({ review, steps }: { review: Reviewing; steps: number }) {
  const { decisions, halt, wait } = review;
  const count = `${decisions.length} of ${steps} moves`;
  return (
    <section class="review-progress panel" aria-label="Progress">
      <p class={halt?.error && "refusal"}>
        {halt ? (halt.error ?? `Stopped after ${count}`) : wait || `Reviewed ${count}`}
      </p>
      <button class="button" onClick={halt ? review.resume : review.stop}>
        {halt ? "Go on" : "Stop"}
      </button>
      <progress aria-label="Moves reviewed" value={decisions.length} max={steps} />
    </section>
  );
}
