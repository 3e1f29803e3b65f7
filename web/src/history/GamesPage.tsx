import { useEffect, useState } from "preact/hooks";
import { get, remove } from "../api/client";
import type { Summary } from "../api/types";
import { Icon } from "../art/Icon";
import { useOpenTable } from "../setup/useOpenTable";
import { SoloStats } from "../solo/SoloStats";
import { Confirm } from "../ui/Dialog";
import { FileButton } from "../ui/FileButton";
import { showError } from "../ui/Toasts";
import { TopBar } from "../ui/TopBar";
import { useTitle } from "../ui/useTitle";
import { GameRow } from "./GameRow";

const PAGE = 30;

export function GamesPage() {
  useTitle("Your games");
  const [games, setGames] = useState<Summary[]>();
  const [more, setMore] = useState(false);
  const [toDelete, setToDelete] = useState<Summary>();
  const { open, busy } = useOpenTable();

  function load(before?: number) {
    get<Summary[]>(`/tables?limit=${PAGE}${before ? `&before=${before}` : ""}`).then((page) => {
      setGames((known = []) => [
        ...known,
        ...page.filter(({ id }) => !known.some((game) => game.id === id)),
      ]);
      setMore(page.length === PAGE);
    }, showError);
  }
  useEffect(load, []);

  const discard = ({ id }: Summary) =>
    remove(`/tables/${id}`).then(
      () => setGames((known) => known?.filter((game) => game.id !== id)),
      showError,
    );

  return (
    <>
      <TopBar />
      <main class="page rows">
        <div class="heading">
          <h1>Your games</h1>
          <FileButton disabled={busy} onFile={(file) => open("/records", file)}>
            Open a record…
          </FileButton>
        </div>
        <SoloStats key={games?.length} />
        {games?.length === 0 && (
          <p class="quiet">
            Nothing here yet. <a href="/">Start a game</a>, or open a record.
          </p>
        )}
        <div class="rows tight">
          {games?.map((game) => (
            <GameRow key={game.id} game={game}>
              {game.status === "over" && (
                <a
                  href={`/t/${game.id}/analysis`}
                  class="button plain"
                  aria-label="Analyse"
                  title="Analyse"
                >
                  <Icon name="hint" />
                </a>
              )}
              {game.status === "over" && (
                <a
                  class="button plain"
                  href={`/api/tables/${game.id}/record`}
                  download
                  aria-label="Download the record"
                  title="Download the record"
                >
                  <Icon name="download" />
                </a>
              )}
              <button
                class="button plain"
                aria-label="Delete"
                title="Delete"
                onClick={() => setToDelete(game)}
              >
                <Icon name="trash" />
              </button>
            </GameRow>
          ))}
        </div>
        {more && (
          <button class="button" onClick={() => load(games?.at(-1)?.updated)}>
            Older games
          </button>
        )}
      </main>
      {toDelete && (
        <Confirm
          title="Delete this game?"
          action="Delete"
          onConfirm={() => discard(toDelete)}
          onClose={() => setToDelete(undefined)}
        >
          <p>
            It leaves your list for good.
            {toDelete.kind === "link" && " The other players keep theirs."}
          </p>
        </Confirm>
      )}
    </>
  );
}
