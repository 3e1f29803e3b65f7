/** What a game on the list is to its reader. */

import type { Summary } from "../api/types";

/** A rematch that the reader has not agreed to. */
export const isOffer = ({ seats, status }: Summary) =>
  status !== "over" && seats.some((seat) => seat.held && seat.invited);

/** Whether this is a rematch that someone other than the reader has yet to answer. */
export const awaitsAnswer = ({ seats, status }: Summary) =>
  status !== "over" && seats.some((seat) => seat.invited && !seat.held);

/** Whether the reader has a part in what is still to come, or can take one back. */
export const isUnfinished = ({ seats, status }: Summary) =>
  status !== "over" &&
  (status === "waiting" ||
    seats.some((seat) => seat.mine || (seat.held && seat.left === "replaced")));

export function standing(game: Summary) {
  const { status, my_turn, winners, seats } = game;
  const held = seats.filter((seat) => seat.held);
  if (game.imported) return "Record";
  if (isOffer(game)) return "Rematch offered";
  if (status === "waiting") return game.declined_by.length ? "Rematch declined" : "Waiting";
  if (status === "playing") {
    if (!isUnfinished(game) && held.length) return "Lost";
    if (held.length && held.every((seat) => seat.left)) return "A bot has your seat";
    return my_turn ? "Your turn" : "In play";
  }
  if (held.length !== 1) return "Finished";
  if (held[0].left) return "Lost";
  if (game.termination === "round cap" || game.termination === "abandoned") return "Finished";
  return winners.includes(seats.indexOf(held[0])) ? "Won" : "Lost";
}
