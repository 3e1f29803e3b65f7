import { useLocation } from "preact-iso";
import { remove } from "../api/client";
import type { Seat, Table } from "../api/types";
import { showError } from "../ui/Toasts";

/** Returns true if the reader may give away seats that are open or whose player is away. */
export const mayManageSeats = ({ seats, host, status }: Table) =>
  status !== "over" && (host || seats.some((seat) => seat.mine && !seat.invited));

/** Returns true if the reader may seat a bot here. With a clock, an absent player loses on time. */
export const mayUseBot = (table: Table, seat: Seat) =>
  mayManageSeats(table) && !isPersonal(table) && (!table.clock || seat.open || seat.invited);

/**
 * Returns true if the result counts for a rating or a league, so that seats cannot change hands.
 */
export const isPersonal = ({ rated, league }: Table) => rated || league !== null;

export const isAway = (seat: Seat) => !seat.present && !seat.mine && !seat.open;

/** Returns true for the reader's seat in a rematch that they have yet to answer. */
export const isOffered = (seat: Seat) => seat.mine && seat.invited;

/** Returns true for a seat that was given to a bot while the reader was away. */
export const canTakeBack = (seat: Seat) => seat.held && seat.left === "replaced";

/** Returns true until the clocks start. A game that is left before then counts for nobody. */
export const isBeforeClocks = ({ times, seats }: Table) =>
  times?.running === null && !seats.some((seat) => seat.left);

/** Takes a table off the reader's list, and goes home. */
export function useLeave(id: string) {
  const { route } = useLocation();
  return () => remove("/api/tables/{id}", { path: { id } }).then(() => route("/"), showError);
}
