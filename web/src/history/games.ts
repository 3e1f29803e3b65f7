/** Loads the reader's games, and says where the reader stands in each. */

import { useLayoutEffect, useState } from "preact/hooks";
import { get } from "../api/client";
import { useGet, useQuery } from "../api/queries";
import type { Summary } from "../api/types";

/** Returns true for a rematch that the reader has not accepted yet. */
export const isOffer = ({ seats, status }: Summary) =>
  status !== "over" && seats.some((seat) => seat.held && seat.invited);

/** Returns true for a rematch that someone other than the reader has yet to answer. */
export const awaitsAnswer = ({ seats, status }: Summary) =>
  status !== "over" && seats.some((seat) => seat.invited && !seat.held);

/** Returns true if the reader is still playing this game, or can take their seat back. */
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

const PAGE = 30;
const REFRESH_MS = 5000;

const withId = (games: Summary[], id: string) => games.find((game) => game.id === id);

/** Loads the reader's games, latest first, a page at a time. */
export function useGames() {
  const [games, setGames] = useState<Summary[]>();
  const [before, setBefore] = useState<number>();
  const [next, setNext] = useState<number>();
  const page = useGet("/api/tables", { query: { limit: PAGE, before } });
  useLayoutEffect(() => {
    const older = page.value;
    if (!older) return;
    setNext(older.at(PAGE - 1)?.updated);
    setGames((known = []) => [...known, ...older.filter(({ id }) => !withId(known, id))]);
  }, [page.value]);

  // While a rematch waits for an answer, the rows are kept up to date, each in its place.
  const { value: latest } = useQuery(
    ["latest games"],
    () => get("/api/tables", { query: { limit: PAGE } }),
    { enabled: !!games?.some(awaitsAnswer), debounceMs: REFRESH_MS, pollMs: REFRESH_MS },
  );
  useLayoutEffect(() => {
    if (latest) setGames((known) => known?.map((game) => withId(latest, game.id) ?? game));
  }, [latest]);

  return {
    games,
    failure: page.failure,
    loadOlder: next ? () => setBefore(next) : undefined,
    forget: (id: string) => setGames((known) => known?.filter((game) => game.id !== id)),
  };
}
