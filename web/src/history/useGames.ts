import { useCallback, useEffect, useState } from "preact/hooks";
import { get } from "../api/client";
import type { Summary } from "../api/types";
import { useLoader } from "../api/useLoader";
import { awaitsAnswer } from "./standing";

const PAGE = 30;
const REFRESH_MS = 5000;

/** The visitor's games, latest first, a page at a time. */
export function useGames() {
  const [games, setGames] = useState<Summary[]>();
  const [next, setNext] = useState<number>();
  const { load, failure } = useLoader();
  const loadPage = useCallback(
    (before?: number) =>
      load(
        () => get<Summary[]>(`/tables?limit=${PAGE}${before ? `&before=${before}` : ""}`),
        (page) => {
          setGames((known = []) => [
            ...known,
            ...page.filter(({ id }) => !known.some((game) => game.id === id)),
          ]);
          setNext(page.at(PAGE - 1)?.updated);
        },
      ),
    [load],
  );
  useEffect(loadPage, [loadPage]);

  // While a rematch waits for an answer, the rows are kept up to date, each in its place.
  const awaited = games?.some(awaitsAnswer);
  useEffect(() => {
    if (!awaited) return;
    async function refresh() {
      const latest = await get<Summary[]>(`/tables?limit=${PAGE}`).catch(() => []);
      setGames((known) => known?.map((game) => latest.find(({ id }) => id === game.id) ?? game));
    }
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [awaited]);

  return {
    games,
    failure,
    loadOlder: next ? () => loadPage(next) : undefined,
    forget: (id: string) => setGames((known) => known?.filter((game) => game.id !== id)),
  };
}
