import type { ComponentChildren } from "preact";
import type { Decision, LogEntry, Mark, Move } from "../api/types";
import { classes } from "../ui/classes";
import { percent } from "../words";
import { signed } from "./chances";
import { MARKS, MarkSign, MoveSign } from "./marks";

const NOTABLE_LUCK = 0.03;

interface CardProps {
  title: string;
  mark?: Mark;
  /** Stands beside the title. */
  note?: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** What the review has to say about the position on the table. */
export function RemarkCard({ title, mark, note, actions, children }: CardProps) {
  return (
    <section class={`remark panel ${mark ?? ""}`} aria-label="Remark">
      <header>
        {mark && <MarkSign mark={mark} />}
        <h2>{title}</h2>
        <span class="quiet">{note}</span>
      </header>
      <div class="remark-text" role="status">
        {children}
      </div>
      <div class="remark-actions">{actions}</div>
    </section>
  );
}

export function Played({ entry }: { entry: LogEntry }) {
  return (
    <p class="played">
      <b class="name">{entry.player}</b> played <MoveSign move={entry} />
    </p>
  );
}

interface NextProps {
  /** Undefined while none is known. The button keeps its place, since one may yet be found. */
  mark?: Mark;
  primary?: boolean;
  onClick: () => void;
}

export function NextMistake({ mark, primary, onClick }: NextProps) {
  return (
    <button
      class={classes("button next", { primary })}
      title="Next mistake"
      disabled={!mark}
      onClick={onClick}
    >
      Next {mark ? <MarkSign mark={mark} /> : <span class="mark" />}
    </button>
  );
}

interface Props {
  entry: LogEntry;
  /** Undefined until the review gets here. */
  decision?: Decision;
  /** The move that the search preferred, if it is not the one played. */
  better?: Move;
  actions: ComponentChildren;
}

export function Remark({ entry, decision, better, actions }: Props) {
  if (!decision) {
    return (
      <RemarkCard title="Not reviewed yet" actions={actions}>
        <Played entry={entry} />
      </RemarkCard>
    );
  }
  const { mark, win, loss, advice, seat } = decision;
  const [before, after, luck] = [percent(win), percent(win - loss), decision.luck[seat]];
  return (
    <RemarkCard
      title={MARKS[mark].name}
      mark={mark}
      note={before === after ? `${after} to win` : `${before} → ${after}`}
      actions={actions}
    >
      <Played entry={entry} />
      {advice && <p>{advice}</p>}
      {!advice && better && before !== after && (
        <p class="played">
          A little better: <MoveSign move={better} />
        </p>
      )}
      {Math.abs(luck) >= NOTABLE_LUCK && (
        <p class="quiet">
          The card drawn was {luck > 0 ? "lucky" : "unlucky"}: {signed(luck)}%.
        </p>
      )}
    </RemarkCard>
  );
}
