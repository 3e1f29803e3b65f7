import { useState } from "preact/hooks";
import { post } from "../api/client";
import type { League } from "../api/types";
import { Icon } from "../art/Icon";
import { formatMessage } from "../messages";
import { Confirm } from "../ui/Dialog";
import { Part } from "../ui/page";
import "../ui/scores.css";

/** Sends a request that changes the league, and shows the result. */
export type Act = (request: () => Promise<League>) => void;

export const entrantName = ({ entrants }: League, place: number) =>
  entrants[place].player?.name ?? "Former player";

export const scoreText = (score: number) => `${score}`.replace(/^0\.5$|\.5$/, "½");

type Entrant = League["entrants"][number];

export function LeagueTable({ league, act }: { league: League; act: Act }) {
  const [leaver, setLeaver] = useState<Entrant>();
  const { status, entrants, standings, is_organiser } = league;
  if (!entrants.length) return null;
  const started = status !== "open";
  const mayWithdraw = (one: Entrant) =>
    status !== "over" && one.player && !one.withdrawn && (one.is_me || is_organiser);
  const withdraw = (player: string) =>
    act(() =>
      post("/api/leagues/{id}/players/{player}/withdraw", { path: { id: league.id, player } }),
    );
  const tiebreak =
    league.system === "swiss"
      ? "The tie-break is the sum of your opponents’ scores."
      : "The tie-break is the scores of those you beat, and half of those you shared with.";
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
                      aria-label={formatMessage({ defaultMessage: "Withdraw {name}" }, { name })}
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
      {started && <p class="quiet small">A win or a bye scores 1. {tiebreak}</p>}
      {leaver && (
        <Confirm
          title={
            leaver.is_me
              ? "Withdraw from the league?"
              : formatMessage({ defaultMessage: "Withdraw {name}?" }, { name: leaver.player?.name })
          }
          action="Withdraw"
          onClose={() => setLeaver(undefined)}
          onConfirm={() => withdraw(leaver.player?.id ?? "")}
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
