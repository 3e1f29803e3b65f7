import { useState } from "preact/hooks";
import { post } from "../api/client";
import type { League, LeagueGame } from "../api/types";
import { formatMessage } from "../messages";
import { Dialog } from "../ui/Dialog";
import { Part } from "../ui/page";
import { type Act, entrantName } from "./LeagueTable";

const SCORES = { first: "1–0", second: "0–1", shared: "½–½", neither: "0–0" };
const STAGES = {
  due: "Not begun",
  playing: "In play",
  void: "Called off; the organiser decides",
  played: "",
  settled: "Not played",
};

interface Props {
  league: League;
  round: number;
  act: Act;
}

export function Round(props: Props) {
  return (
    <Part title={formatMessage({ defaultMessage: "Round {round}" }, { round: props.round + 1 })}>
      <ul class="rows tight">
        {props.league.rounds[props.round].map((game, number) => (
          <Game {...props} game={game} number={number} />
        ))}
      </ul>
    </Part>
  );
}

function Game({ league, round, act, game, number }: Props & { game: LeagueGame; number: number }) {
  const [settling, setSettling] = useState(false);
  const { first, second, status, outcome, table } = game;
  if (second === null) {
    return (
      <li class="quiet">
        <bdi>{entrantName(league, first)}</bdi> has a bye
      </li>
    );
  }
  const names = [first, second].map((place) => entrantName(league, place));
  const plays = !outcome && [first, second].some((place) => league.entrants[place].is_me);
  const isOpen = !["playing", "played"].includes(status);
  const choices: [LeagueGame["outcome"], string][] = [
    ["first", formatMessage({ defaultMessage: "{name} wins" }, { name: names[0] })],
    ["second", formatMessage({ defaultMessage: "{name} wins" }, { name: names[1] })],
    ["shared", "Half a point each"],
    ["neither", "Neither scores"],
    [null, "Make a new table"],
  ];
  function settle(outcome: LeagueGame["outcome"]) {
    setSettling(false);
    const body = { round, game: number, outcome };
    act(() => post("/api/leagues/{id}/settle", { path: { id: league.id }, body }));
  }
  return (
    <li class="pairing">
      <span>
        <bdi>{names[0]}</bdi> <b>{outcome ? SCORES[outcome] : "–"}</b> <bdi>{names[1]}</bdi>
        <small class="quiet line">{STAGES[status]}</small>
      </span>
      {table && status !== "void" && (
        <a href={`/t/${table}`} class={plays ? "button primary" : "button plain"}>
          {plays ? "Play" : outcome ? "See" : "Watch"}
        </a>
      )}
      {league.is_organiser && isOpen && (
        <button class="button plain" onClick={() => setSettling(true)}>
          Settle
        </button>
      )}
      {settling && (
        <Dialog title="Settle this game" onClose={() => setSettling(false)}>
          <p class="quiet">Its table closes, and no rating changes.</p>
          {choices.slice(0, game.can_replay ? undefined : -1).map(([outcome, text]) => (
            <button class="button" onClick={() => settle(outcome)}>
              <span class="name">{text}</span>
            </button>
          ))}
        </Dialog>
      )}
    </li>
  );
}
