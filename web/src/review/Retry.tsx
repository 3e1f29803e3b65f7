import type { ComponentChildren } from "preact";
import type { Attempt, LogEntry } from "../api/types";
import { counted } from "../words";
import { MoveSign } from "./marks";
import { Played, RemarkCard } from "./Remark";
import type { Retrying } from "./useRetry";

interface Props {
  retry: Retrying;
  entry: LogEntry;
  /** The button that leads to the player's next mistake. */
  next: ComponentChildren;
}

export function verdictOn({ accepted, mark, loss }: Attempt) {
  const points = Math.round(100 * loss);
  // The only fault that can cost less than a point.
  if (!accepted && !points) return "That passes over a win. Try another.";
  if (!accepted) return `That gives up ${counted(points, "point")} of winning chance. Try another.`;
  return mark === "good" ? "That is about as good as the best move." : "No move is better.";
}

/** The remark during a second try. It never names the answer. */
export function Retry({ retry, entry, next }: Props) {
  const tried = retry.busy ? undefined : retry.tries?.at(-1);
  const actions = (
    <>
      <button class="button end-retry" onClick={retry.end}>
        {tried?.accepted ? "Back to review" : "Show answer"}
      </button>
      {next}
    </>
  );
  if (!tried) {
    return (
      <RemarkCard title="Find a better move" actions={actions}>
        <Played entry={entry} />
        <p>{retry.busy ? retry.wait || "Judging your move…" : "Play yours on the table."}</p>
      </RemarkCard>
    );
  }
  const { accepted, mark, move } = tried;
  return (
    <RemarkCard title={accepted ? "Well found" : "Not that one"} mark={mark} actions={actions}>
      <p class="played">
        You tried <MoveSign move={move} />
      </p>
      <p>{verdictOn(tried)}</p>
    </RemarkCard>
  );
}
