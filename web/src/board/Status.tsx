import type { Position } from "../api/types";
import { capital, goalText } from "../words";

/** Where the game stands, for the top bar. */
export function Status({ position, assisted }: { position: Position; assisted?: string[] }) {
  const { rules, turn, over, players } = position.view;
  const round = Math.floor(Math.max(0, turn - Number(over)) / players.length) + 1;
  const lastRound = position.last_round && !over;
  return (
    <>
      <b class={lastRound ? "wide-only" : ""}>
        {rules.solo ? `${capital(rules.solo)} · turn ${round}` : `Round ${round}`}
      </b>
      <span class="wide-only">
        {rules.goal ? `Goal: ${goalText(rules.goal, rules.target)}` : `to ${rules.target} points`}
        {rules.takes === "up-to-three" && " · take up to three"}
      </span>
      {lastRound && (
        <span class="badge bright" role="status">
          Last round
        </span>
      )}
      {!!assisted?.length && (
        <span class="badge wide-only" title={`Used: ${assisted.join(", ")}`}>
          assisted
        </span>
      )}
    </>
  );
}
