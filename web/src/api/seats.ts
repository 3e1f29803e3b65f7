import type { Seat } from "./types";

type Held = Pick<Seat, "mine">;

/** Whether several people play on this device. */
export const isShared = (seats: Held[]) => seats.filter((seat) => seat.mine).length > 1;

/** Whether the page may say "you" for this seat. */
export const isYou = (seats: Held[], place: number) => seats[place].mine && !isShared(seats);

/** A seat for a game that is played at no table. */
export const seatFor = (name: string, mine: boolean): Seat => ({
  name,
  bot: null,
  open: false,
  mine,
  present: true,
  warming: false,
});

/** For looking back at a game, when it does not matter who is connected. */
export const allPresent = (seats: Seat[]) => seats.map((seat) => ({ ...seat, present: true }));
