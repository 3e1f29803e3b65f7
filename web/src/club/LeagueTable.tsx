import { useState } from "preact/hooks";
import type { League } from "../api/types";
import { Icon } from "../art/Icon";
import { Confirm } from "../ui/Dialog";
import { Part } from "../ui/Part";
import { type Act, entrantName, scoreText } from "./league";
import "../ui/scores.css";

type Entrant = League["entrants"][number];

export function LeagueTable({ league, act }: { league: League; act: Act }) {
  const [leaver, setLeaver] = useState<Entrant>();
  const { status, entrants, standings, is_organiser } = league;
  if (!entrants.length) return null;
  const started = status !== "open";
  const mayWithdraw = (one: Entrant) =>
    status !== "over" && one.player && !one.withdrawn && (one.is_me || is_organiser);
  const tiebreak =
    league.system === "swiss"
      ? "the sum of your opponents’ scores"
      : "the scores of those you beat, and half of those you shared with";
  return (
    <Part title={started ? "Standings" : "Players"}>
      <table class="scores ranking">
        <thead>
          <tr>
            <th>Player</th>
            {started && <th>Score</th>}
            {started && <th>Tie-break</th>}
            <td class="tool" />
          </tr>
        </thead>
        <tbody>
          {standings.map(({ place, entrant, score, tiebreak }) => {
            const [one, name] = [entrants[entrant], entrantName(league, entrant)];
            return (
              <tr key={entrant} class={one.is_me ? "won" : ""}>
                <th scope="row" class="name">
                  {started && <span class="quiet">{place} </span>}
                  <bdi>{name}</bdi>
                  {one.withdrawn && <small class="quiet line">withdrawn</small>}
                </th>
                {started && <td>{scoreText(score)}</td>}
                {started && <td>{tiebreak}</td>}
                <td class="tool">
                  {mayWithdraw(one) && (
                    <button
                      class="button plain"
                      aria-label={`Withdraw ${name}`}
                      title="Withdraw"
                      onClick={() => setLeaver(one)}
                    >
                      <Icon name="close" />
                    </button>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {started && <p class="quiet small">A win or a bye scores 1. The tie-break is {tiebreak}.</p>}
      {leaver && (
        <Confirm
          title={leaver.is_me ? "Withdraw from the league?" : `Withdraw ${leaver.player?.name}?`}
          action="Withdraw"
          onClose={() => setLeaver(undefined)}
          onConfirm={() => act(`players/${leaver.player?.id}/withdraw`)}
        >
          <p>
            {started
              ? "This is for good. A game under way goes on, and those not begun are lost."
              : "Joining again is possible until the start."}
          </p>
        </Confirm>
      )}
    </Part>
  );
}
