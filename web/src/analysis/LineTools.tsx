import type { View } from "../api/types";
import { CardTag } from "../art/CardFace";
import { formatMessage } from "../messages";
import { Dialog } from "../ui/Dialog";
import type { Lines } from "./useLines";

interface Props {
  lines: Lines;
  keepable: boolean;
  onCorrect: () => void;
}

/** Shows the buttons that switch between the game and its side line, and that correct cards. */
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

/** Shows a button for each of the mover's reserved cards that is still unknown. */
export function NameReserves({ view, onName }: { view: View; onName: (place: number) => void }) {
  const hand = view.to_move === null ? [] : view.players[view.to_move].reserved;
  return hand.map(
    (card, place) =>
      card < 0 && (
        <button class="button" title="Say which card it is" onClick={() => onName(place)}>
          <span aria-hidden="true">Name card</span>
          <span class="unseen">
            {formatMessage(
              { defaultMessage: "Name the unseen level {level} card" },
              { level: -card },
            )}
          </span>
          <CardTag id={card} />
        </button>
      ),
  );
}

/** Asks whether a move made before the end of a followed game is a correction or only a try. */
export function Fork(fork: NonNullable<Lines["fork"]>) {
  const { later, refill, onTry, onReplace, onCorrect, onClose } = fork;
  const then = (action: () => void) => () => (onClose(), action());
  return (
    <Dialog title="Did this happen at the table?" onClose={onClose}>
      {refill && (
        <button class="button primary" onClick={then(() => onCorrect(refill))}>
          Yes: correct the card, and keep the later moves
        </button>
      )}
      <button class="button" onClick={then(onReplace)}>
        {formatMessage(
          {
            defaultMessage:
              "Yes: it replaces the {later, plural, one {last move} other {last # moves}}",
          },
          { later },
        )}
      </button>
      <button class="button" onClick={then(onTry)}>
        No: only try it
      </button>
    </Dialog>
  );
}
