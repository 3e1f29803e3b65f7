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

export function Played({ name, entry }: { name: string; entry: LogEntry }) {
  return (
    <p class="played">
      <b class="name">{name}</b> played <MoveSign move={entry} />
    </p>
  );
}

interface NextProps {
  mark: Mark;
  primary?: boolean;
  onClick: () => void;
}

export function NextMistake({ mark, primary, onClick }: NextProps) {
  return (
    <button class={classes("button", { primary })} title="Next mistake" onClick={onClick}>
      Next <MarkSign mark={mark} />
    </button>
  );
}

interface Props {
  name: string;
  entry: LogEntry;
  /** Undefined until the review gets here. */
  decision?: Decision;
  /** The move that the search preferred, if it is not the one played. */
  better?: Move;
  actions: ComponentChildren;
}

export function Remark({ name, entry, decision, better, actions }: Props) {
  if (!decision) {
    return (
      <RemarkCard title="Not reviewed yet">
        <Played name={name} entry={entry} />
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
      <Played name={name} entry={entry} />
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
