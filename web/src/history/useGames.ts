import { useCallback, useEffect, useState } from "preact/hooks";
import { get } from "../api/client";
import type { Summary } from "../api/types";
import { useLoader } from "../api/useLoader";

const PAGE = 30;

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
  return {
    games,
    failure,
    loadOlder: next ? () => loadPage(next) : undefined,
    forget: (id: string) => setGames((known) => known?.filter((game) => game.id !== id)),
  };
}
