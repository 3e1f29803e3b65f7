import { NameReserves } from "./NameReserves";
import type { Lines } from "./useLines";

interface Props {
  lines: Lines;
  keepable: boolean;
  onCorrect: () => void;
}

/** Between the game and its side line, and saying what a real table's cards are. */
export function LineTools({ lines, keepable, onCorrect }: Props) {
  const { side, left, line, at } = lines;
  const { view } = line.positions[at];
  // The last position of a game that was given up can still be played.
  const givenUp = at === line.log.length && !view.over && line.verdict;
  return (
    <div class="line-tools buttons spread">
      <p class="quiet small">{givenUp || "Make any move to try it out."}</p>
      {side && at >= side.from && <span class="badge bright">Side line</span>}
      {side && (
        <button class="button primary" onClick={lines.backToGame}>
          Back to the game
        </button>
      )}
      {side && keepable && (
        <button class="button" title="Make this line the game" onClick={lines.keepLine}>
          Keep line
        </button>
      )}
      {left && (
        <button
          class="button"
          title="Starting another side line replaces it"
          onClick={lines.backToSide}
        >
          Back to the side line
        </button>
      )}
      {lines.recording && line.from_position && (
        <>
          <button
            class="button"
            title="Moves on the board are entered as played, until you press this"
            onClick={lines.startTrying}
          >
            Try moves
          </button>
          <button class="button" onClick={onCorrect}>
            Correct a card
          </button>
        </>
      )}
      <NameReserves view={view} onName={lines.name} />
    </div>
  );
}
