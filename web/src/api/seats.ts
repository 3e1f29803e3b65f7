import type { LogEntry, Seat } from "./types";

type Held = Pick<Seat, "mine">;

/** Whether several people play on this device. */
export const isShared = (seats: Held[]) => seats.filter((seat) => seat.mine).length > 1;

/** Whether the page may say "you" for this seat. */
export const isYou = (seats: Held[], place: number) => seats[place].mine && !isShared(seats);

/** Like `isYou`, but it also counts a seat that the reader has left to a bot. */
export function isOrWasYou(seats: Pick<Seat, "held">[], place: number) {
  return seats[place].held && seats.filter((seat) => seat.held).length === 1;
}

/** A seat for a game that is played at no table. */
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

/** For looking back at a game: who sat where after `at` steps. Nobody is away. */
export function seatsAt(seats: Seat[], log: LogEntry[], at: number): Seat[] {
  return seats.map((seat, place) => {
    const isOwn = (entry: LogEntry) => entry.seat === place;
    const nearest = log.slice(at).find(isOwn) ?? log.findLast(isOwn);
    const name = (at < log.length && nearest?.player) || seat.name;
    if (name === seat.name) return { ...seat, present: true };
    return seatFor(name, seat.held && name === seat.left_by);
  });
}
