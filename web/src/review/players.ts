import type { LogEntry, Seat, SeatReport } from "../api/types";
import { moverOf } from "../board/names";

/** Somebody who played a seat, perhaps for only a part of the game. */
export type Player = Pick<SeatReport, "seat" | "name" | "steps">;

/** As far as the log tells them apart, for while there are no reports yet. */
export function playersIn(log: LogEntry[]) {
  const players = new Map<string, Player>();
  log.forEach(({ seat, player: name }, step) => {
    const key = `${seat} ${name}`;
    players.set(key, { seat, name, steps: [...(players.get(key)?.steps ?? []), step] });
  });
  return [...players.values()];
}

/** The reader, even if they left their seat to a bot. For a watcher, the first person. */
export function readerAmong(players: Player[], seats: Seat[]): Player {
  const held = seats.findIndex((seat) => seat.held);
  const person = seats.findIndex((seat) => !seat.bot || seat.left_by);
  const seat = held >= 0 ? held : Math.max(0, person);
  const name = seats[seat].left_by ?? seats[seat].name;
  const found = players.find((player) => player.seat === seat && player.name === name);
  return found ?? { seat, name, steps: [] };
}

/** The log with its players as the reader calls them, who is still "You" after leaving. */
export function toldTo(seats: Seat[], log: LogEntry[]) {
  const held = seats.map((seat) => ({ ...seat, mine: seat.held }));
  return log.map((entry) => ({ ...entry, player: moverOf(held, entry) }));
}

export const nameOf = ({ name, steps }: Player, told: LogEntry[]) =>
  steps.length ? told[steps[0]].player : name;
