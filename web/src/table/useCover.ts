import { useRef, useState } from "preact/hooks";
import { deckOf } from "../api/about";
import type { Position, Seat } from "../api/types";

/** Hides a blind reserve on a shared device, until its owner is known to hold the device. */
export function useCover(seats: Seat[], { view }: Position) {
  // The device stays shared after a player leaves, because they may still be watching it.
  const shared = useRef(false);
  shared.current ||= seats.filter((seat) => seat.held).length > 1;
  const [holder, setHolder] = useState<number | null>(null);
  if (holder !== null && holder !== view.seat) setHolder(null);

  const secrets = view.seat !== null && view.players[view.seat].blind.includes(true);
  const midTurn = view.to_move === view.seat && view.step !== "action";
  return {
    covered: shared.current && secrets && holder !== view.seat && !midTurn,
    uncover: () => setHolder(view.seat),
  };
}

export function withBlindCardsHidden(position: Position): Position {
  const players = position.view.players.map((player) => ({
    ...player,
    reserved: player.reserved.map((card, i) =>
      player.blind[i] && card > 0 ? -deckOf(card) : card,
    ),
  }));
  return { ...position, legal: [], view: { ...position.view, players } };
}
