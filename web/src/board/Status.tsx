import type { Position } from "../api/types";
import { capital, goalText, roundOf, takesText } from "../words";

/** Where the game stands, for the top bar. */
export function Status({ position, assisted }: { position: Position; assisted?: string[] }) {
  const { rules, turn, over, players } = position.view;
  const round = roundOf(Math.max(0, turn - Number(over)), players.length);
  const lastRound = position.last_round && !over;
  return (
    <>
      <b class={lastRound ? "wide-only" : ""}>
        {rules.solo ? `${capital(rules.solo)} · turn ${round}` : `Round ${round}`}
      </b>
      <span class="wide-only">
        {rules.goal ? `Goal: ${goalText(rules.goal, rules.target)}` : `to ${rules.target} points`}
        {takesText(rules)}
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
