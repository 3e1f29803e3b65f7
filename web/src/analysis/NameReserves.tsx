import type { View } from "../api/types";
import { CardTag } from "../art/CardFace";

/** A button for each of the mover's reserves that nobody has named. */
export function NameReserves({ view, onName }: { view: View; onName: (place: number) => void }) {
  const hand = view.to_move === null ? [] : view.players[view.to_move].reserved;
  return hand.map(
    (card, place) =>
      card < 0 && (
        <button class="button" title="Say which card it is" onClick={() => onName(place)}>
          <span>
            Name <span class="unseen">the unseen level {-card}</span> card
          </span>
          <CardTag id={card} />
        </button>
      ),
  );
}
