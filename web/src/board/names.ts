/** What the table calls its players. "You" is only ever the reader. */

import { isYou } from "../api/seats";
import type { LogEntry, Seat } from "../api/types";

/** What the server calls a person who gave no name, and what it used to. */
const UNNAMED = ["Player", "You"];

export function nameAt(seats: Seat[], place: number) {
  const { name, left_by, bot } = seats[place];
  if (bot && left_by) return `${name} (for ${left_by})`;
  return isYou(seats, place) && UNNAMED.includes(name) ? "You" : name;
}

/** Whoever made a move, who may have left the seat since. */
export function moverOf(seats: Seat[], { seat, player }: LogEntry) {
  return isYou(seats, seat) && UNNAMED.includes(player) ? "You" : player;
}

/** As in "You lack" and, in the review of another player's move, "Ann lacks". */
export const lacks = (seats: Seat[], place: number | null) =>
  place === null || seats[place].mine ? "You lack" : `${seats[place].name} lacks`;

/** Why the table is waiting for someone who is not there. */
export const absenceOf = ({ name, invited }: Seat) =>
  `${name} ${invited ? "has not joined the rematch yet" : "is not connected just now"}.`;

/** As in "Your turn" and "Ann’s turn". */
export function whose(seats: Seat[], place: number) {
  const { name } = seats[place];
  return isYou(seats, place) || name === "You" ? "Your" : `${name}’s`;
}
