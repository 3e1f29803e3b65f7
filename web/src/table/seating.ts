import type { Seat, Table } from "../api/types";

/** Whether the reader may give away seats that are open, or whose player is away. */
export const hasSay = ({ seats, host, status }: Table) =>
  status !== "over" && (host || seats.some((seat) => seat.mine && !seat.invited));

export const isAway = (seat: Seat) => !seat.present && !seat.mine && !seat.open;

/** The reader's seat in a rematch that they have yet to answer. */
export const isOffered = (seat: Seat) => seat.mine && seat.invited;

/** The reader's seat, which a bot has been given and which they can take back. */
export const isOnLoan = (seat: Seat) => seat.held && seat.left === "replaced";
