import { useState } from "preact/hooks";
import { together } from "../api/queries";
import type { Summary } from "../api/types";
import { Icon } from "../art/Icon";
import { OpenRecord } from "../records/OpenRecord";
import { SoloStats, useResults } from "../solo/SoloStats";
import { Trouble } from "../ui/Notice";
import { useTitle } from "../ui/page";
import { TopBar } from "../ui/TopBar";
import { DeleteGame } from "./DeleteGame";
import { GameRow } from "./GameRow";
import { useGames } from "./games";

export function GamesPage() {
  useTitle("Your games");
  const list = useGames();
  const solo = useResults();
  const [toDelete, setToDelete] = useState<Summary>();
  // The games wait for the results, which are shown above them and would push them down.
  const games = solo.results || solo.failure ? list.games : undefined;

  return (
    <>
      <TopBar />
      <main class="page rows">
        <div class="heading">
          <h1>Your games</h1>
          <OpenRecord text="Open a record…" keeps />
        </div>
        {solo.results && <SoloStats results={solo.results} />}
        {games?.length === 0 && (
          <p class="quiet">
            Nothing here yet. <a href="/">Start a game</a>, or open a record.
          </p>
        )}
        <div class="rows tight">
          {games?.map((game) => (
            <GameRow key={game.id} game={game} onDecline={() => setToDelete(game)}>
              {game.status === "over" && (
                <a
                  href={`/t/${game.id}/analysis`}
                  class="button plain"
                  aria-label="Analyse"
                  title="Analyse"
                >
                  <Icon name="analyse" />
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
        {games && list.loadOlder && (
          <button class="button" onClick={list.loadOlder}>
            Older games
          </button>
        )}
        <Trouble failure={together(list.failure, solo.failure)} />
      </main>
      {toDelete && (
        <DeleteGame
          game={toDelete}
          onDeleted={list.forget}
          onClose={() => setToDelete(undefined)}
        />
      )}
    </>
  );
}
