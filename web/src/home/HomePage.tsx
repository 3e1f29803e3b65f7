import { useState } from "preact/hooks";
import type { Summary, Table } from "../api/types";
import { useFetched } from "../api/useFetched";
import { CardFace } from "../art/CardFace";
import { ChipStack } from "../art/Gem";
import { Icon, type IconName } from "../art/Icon";
import { GameRow } from "../history/GameRow";
import { OpenRecord } from "../records/OpenRecord";
import { DailyDeals } from "../solo/Daily";
import { Credits } from "../ui/RulesText";
import { TopBar } from "../ui/TopBar";
import { useTitle } from "../ui/useTitle";
import { COLOURS } from "../words";
import { NewGame, TITLES } from "./NewGame";
import "./home.css";

const MODES: { kind: Table["kind"]; icon: IconName; text: string }[] = [
  { kind: "bots", icon: "bot", text: "One to three opponents, at your level" },
  { kind: "solo", icon: "solo", text: "A race against the shrinking bank" },
  { kind: "link", icon: "friends", text: "Send a link. No accounts" },
  { kind: "device", icon: "device", text: "Pass it round the table" },
];
const SHOWN_CARDS = [43, 82, 78, 62, 90];
const MOST_RESUMED = 3;

export function HomePage() {
  useTitle();
  const [kind, setKind] = useState<Table["kind"]>();
  const games = useFetched<Summary[]>("/tables").value ?? [];
  const running = games.filter((game) => game.status !== "over").slice(0, MOST_RESUMED);
  return (
    <>
      <TopBar>
        <a href="/analysis" class="button plain">
          <Icon name="hint" />
          <span class="wide-only">Analysis</span>
        </a>
        <a href="/games" class="button plain">
          <Icon name="list" />
          Your games
        </a>
      </TopBar>
      <main class="page home rows">
        <div class="hero">
          <div class="rows">
            <h1>Splendor</h1>
            <p>Trade in gems, buy mines and ships, and draw the nobles to your house.</p>
            <div class="buttons">
              {running.length > 0 && (
                <a href={`/t/${running[0].id}`} class="button primary">
                  Carry on
                </a>
              )}
              <a href="/learn/basics" class="button">
                <Icon name="book" />
                Learn to play{running.length === 0 && " in five minutes"}
              </a>
            </div>
          </div>
          <div class="hero-art" aria-hidden="true">
            {SHOWN_CARDS.map((card, place) => (
              <span class="fanned" style={{ "--place": place - 2 }}>
                <CardFace id={card} />
              </span>
            ))}
            <span class="heaps">
              {COLOURS.map((colour, place) => (
                <ChipStack colour={colour} count={3 + ((place * 3) % 4)} />
              ))}
            </span>
          </div>
        </div>
        <div class="modes">
          {MODES.map((mode) => (
            <button class="mode panel" onClick={() => setKind(mode.kind)}>
              <Icon name={mode.icon} />
              <b>{TITLES[mode.kind]}</b>
              <span class="quiet small">{mode.text}</span>
            </button>
          ))}
        </div>
        <DailyDeals />
        <section class="buttons spread" aria-label="Study">
          <a href="/editor" class="button">
            <Icon name="edit" />
            <span>
              Analyse a position <span class="wide-only">from a real table</span>
            </span>
          </a>
          <OpenRecord text="Analyse a record…" />
        </section>
        {running.length > 0 && (
          <section class="rows tight">
            <h2 class="label">Unfinished games</h2>
            {running.map((game) => (
              <GameRow game={game} />
            ))}
          </section>
        )}
        <Credits />
      </main>
      {kind && <NewGame kind={kind} onClose={() => setKind(undefined)} />}
    </>
  );
}
