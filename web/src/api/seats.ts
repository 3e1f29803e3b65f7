import type { LogEntry, Seat } from "./types";

type Held = Pick<Seat, "mine">;

/** Returns true if several people play on this device. */
export const isShared = (seats: Held[]) => seats.filter((seat) => seat.mine).length > 1;

/** Returns true if the reader plays this seat and no other, so that the page may say "you". */
export const isYou = (seats: Held[], place: number) => seats[place].mine && !isShared(seats);

/** Works like `isYou`, but also counts a seat that the reader has left to a bot. */
export function isOrWasYou(seats: Pick<Seat, "held">[], place: number) {
  return seats[place].held && seats.filter((seat) => seat.held).length === 1;
}

/** Makes a seat for a position that belongs to no table, such as a puzzle. */
export const seatFor = (name: string, mine: boolean): Seat => ({
  name,
  bot: null,
  open: false,
  mine,
  held: mine,
  left: null,
  left_by: null,
  invited: false,
  present: true,
  warming: false,
});

/** Returns who sat in each seat after `at` steps of a finished game. Nobody is shown as away. */
export function seatsAt(seats: Seat[], log: LogEntry[], at: number): Seat[] {
  return seats.map((seat, place) => {
    const isOwn = (entry: LogEntry) => entry.seat === place;
    const nearest = log.slice(at).find(isOwn) ?? log.findLast(isOwn);
    const name = (at < log.length && nearest?.player) || seat.name;
    if (name === seat.name) return { ...seat, present: true };
    return seatFor(name, seat.held && name === seat.left_by);
  });
}
