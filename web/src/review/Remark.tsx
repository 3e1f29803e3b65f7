import type { ComponentChildren } from "preact";
import type { Decision, LogEntry, Mark, Move } from "../api/types";
import { classes } from "../ui/classes";
import { percent } from "../words";
import { clamped } from "./chances";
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

export function Played({ entry, turn }: { entry: LogEntry; turn?: number }) {
  return (
    <p class="played">
      {turn && <span class="quiet">Turn {turn}: </span>}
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
  /** Whose luck is told, and how to say that the chance is theirs. */
  luckOf: { seat: number; whose: string };
  /** Whether the move brought a card to light. Other luck lies in a blind reserve. */
  drew: boolean;
  onShow?: () => void;
  actions: ComponentChildren;
}

export function Remark({ entry, decision, better, luckOf, drew, onShow, actions }: Props) {
  if (!decision) {
    return (
      <RemarkCard title="Not reviewed yet" actions={actions}>
        <Played entry={entry} />
      </RemarkCard>
    );
  }
  const { mark, win, loss, advice } = decision;
  const [before, after] = [percent(win), percent(win - loss)];
  const [chance, luck] = [decision.chances[luckOf.seat], decision.luck[luckOf.seat]];
  const change = `${luckOf.whose} chance from ${percent(chance)} to ${percent(clamped(chance + luck))}`;
  return (
    <RemarkCard
      title={MARKS[mark].name}
      mark={mark}
      note={before === after ? `${after} to win` : `${before} → ${after}`}
      actions={actions}
    >
      <Played entry={entry} turn={decision.turn} />
      {advice && (
        <p>
          {advice}{" "}
          {onShow && (
            <button class="show-me" onClick={onShow}>
              Show me
            </button>
          )}
        </p>
      )}
      {!advice && better && before !== after && (
        <p class="played">
          A little better: <MoveSign move={better} />
        </p>
      )}
      {Math.abs(luck) >= NOTABLE_LUCK && (
        <p class="quiet">
          {drew ? "The card drawn" : "What the next player knows of the blind reserves"} took{" "}
          {change}.
        </p>
      )}
    </RemarkCard>
  );
}
