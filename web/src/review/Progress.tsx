import type { Reviewing } from "./useReview";

/** How far an unfinished review has come. */
export function Progress({ review, steps }: { review: Reviewing; steps: number }) {
  const { decisions, stopped, setStopped, wait } = review;
  const count = `${decisions.length} of ${steps} moves`;
  return (
    <section class="review-progress panel" aria-label="Progress">
      <p>{stopped ? `Stopped after ${count}` : wait || `Reviewed ${count}`}</p>
      <button class="button" onClick={() => setStopped(!stopped)}>
        {stopped ? "Go on" : "Stop"}
      </button>
      <progress aria-label="Moves reviewed" value={decisions.length} max={steps} />
    </section>
  );
}
