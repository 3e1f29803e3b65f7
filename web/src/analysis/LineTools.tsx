import { CardTag } from "../art/CardFace";
import type { Lines } from "./useLines";

/** Between the game and its side line, and naming the mover's unseen reserves. */
export function LineTools({ lines, keepable }: { lines: Lines; keepable: boolean }) {
  const { side, left, line, at } = lines;
  const { to_move, players, over } = line.positions[at].view;
  const hand = to_move === null ? [] : players[to_move].reserved;
  // The last position of a game that was given up can still be played.
  const givenUp = at === line.log.length && !over && line.verdict;
  return (
    <div class="line-tools buttons spread">
      <p class="quiet small">{givenUp || "Make any move to try it out."}</p>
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
      {hand.map(
        (card, place) =>
          card < 0 && (
            <button class="button" title="Say which card it is" onClick={() => lines.name(place)}>
              <span>
                Name <span class="unseen">the unseen level {-card}</span> card
              </span>
              <CardTag id={card} />
            </button>
          ),
      )}
    </div>
  );
}
