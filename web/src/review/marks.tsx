import { nobleOf } from "../api/about";
import type { Decision, Mark, Move } from "../api/types";
import { CardTag } from "../art/CardFace";
import { GemRow, Pip } from "../art/Gem";
import { GEMS, describe, describeCard, describeNoble } from "../words";

export const MARKS: Record<Mark, { name: string; sign: string }> = {
  forced: { name: "Only move", sign: "□" },
  best: { name: "Best move", sign: "★" },
  good: { name: "Good move", sign: "✓" },
  inaccuracy: { name: "Inaccuracy", sign: "?!" },
  mistake: { name: "Mistake", sign: "?" },
  blunder: { name: "Blunder", sign: "??" },
};

export const isFault = ({ mark }: Decision) => ["inaccuracy", "mistake", "blunder"].includes(mark);

export function MarkSign({ mark }: { mark: Mark }) {
  const { name, sign } = MARKS[mark];
  return (
    <span class={`mark ${mark}`} role="img" aria-label={name} title={name}>
      {sign}
    </span>
  );
}

/** Draws a move as pictures. A purchase or a reserve shows its card, and not its tokens. */
export function MoveSign({ move: { verb, card, tokens, noble } }: { move: Move }) {
  const chosen = verb === "noble" && noble;
  const needs = chosen ? nobleOf(chosen).needs : undefined;
  const what = card
    ? describeCard(card)
    : chosen
      ? describeNoble(chosen)
      : tokens && describe(tokens);
  const label = what ? `${verb}: ${what}` : verb;
  return (
    <span class="move-sign" role="img" aria-label={label} title={label}>
      <span class="verb">{verb}</span>
      {card === null ? <GemRow letters={tokens} /> : <CardTag id={card} />}
      {needs && GEMS.map((gem) => needs[gem] > 0 && <Pip colour={gem} count={needs[gem]} />)}
    </span>
  );
}

/** Draws a sample of a seat's line in the graph. Lines differ in dashes as well as in colour. */
export function LineSign({ seat }: { seat: number }) {
  return (
    <svg class="line-sign" aria-hidden="true">
      <line class={`chance-line seat-${seat}`} x2="100%" y1="50%" y2="50%" />
    </svg>
  );
}
