import type { ComponentChildren } from "preact";
import type { SeatReport } from "../api/types";
import { counted, listed } from "../words";
import { isFault } from "./marks";
import { RemarkCard } from "./Remark";
import type { Reviewing } from "./useReview";

interface Props {
  review: Reviewing;
  /** Undefined until the review is whole. */
  report?: SeatReport;
  name: string;
  onStep: (at: number) => void;
  actions: ComponentChildren;
}

/** What a review opens on: how the reader played, and the way to their worst move. */
export function Overview({
  review: { decisions, startOver },
  report,
  name,
  onStep,
  actions,
}: Props) {
  if (!report) {
    return (
      <RemarkCard title="Reviewing">
        <p>The graph fills in as the moves are graded. You can step through them meanwhile.</p>
      </RemarkCard>
    );
  }
  const { accuracy, blunders, mistakes, inaccuracies, oversights, moments, story } = report;
  const [worst] = moments
    .filter((step) => isFault(decisions[step]))
    .toSorted((a, b) => decisions[b].loss - decisions[a].loss);
  const faults = [
    blunders && counted(blunders, "blunder"),
    mistakes && counted(mistakes, "mistake"),
    inaccuracies && `${inaccuracies} ${inaccuracies === 1 ? "inaccuracy" : "inaccuracies"}`,
  ].filter((text) => text !== 0);
  const repeats = blunders + mistakes + inaccuracies - oversights.length;
  return (
    <RemarkCard
      title={accuracy === null ? "Overview" : `${Math.round(accuracy)}% accuracy`}
      actions={
        <>
          {worst !== undefined && (
            <button class="button primary" onClick={() => onStep(worst)}>
              Worst move
            </button>
          )}
          {actions}
        </>
      }
    >
      <p>
        <b>{name}</b> made {listed(faults) || "no mistake"}
        {repeats > 0 && `, of which ${repeats} repeated an oversight`}. {story}{" "}
        {startOver && (
          <button
            class="show-me"
            title="This review is from an earlier release"
            onClick={startOver}
          >
            Review it afresh
          </button>
        )}
      </p>
    </RemarkCard>
  );
}
