import type { Position, Table } from "../api/types";
import { capital, goalText, roundOf, houseText } from "../words";

const USUAL_TARGET = 15;

interface Props {
  position: Position;
  assisted?: string[];
  termination?: Table["termination"];
}

/** Where the game stands, for the top bar. */
export function Status({ position, assisted, termination }: Props) {
  const { rules, turn, over, players } = position.view;
  // A game that is given up ends within a turn, and any other after one.
  const afterTurn =
    over && (!termination || termination === "round cap" || termination === "abandoned");
  const round = roundOf(Math.max(0, turn - Number(afterTurn)), players.length);
  const lastRound = position.last_round && !over;
  return (
    <>
      <b class={lastRound ? "wide-only" : ""}>
        {rules.solo ? `${capital(rules.solo)} · turn ${round}` : `Round ${round}`}
      </b>
      <span class="wide-only">
        {rules.goal ? `Goal: ${goalText(rules.goal, rules.target)}` : `to ${rules.target} points`}
        {houseText(rules)}
      </span>
      {rules.target !== USUAL_TARGET && rules.goal !== "cards" && !lastRound && (
        <span class="narrow-only" aria-hidden="true">
          to {rules.target}
        </span>
      )}
      {lastRound && (
        <span class="badge bright" role="status">
          Last round
        </span>
      )}
      {!!assisted?.length && (
        <span class="badge" title={`Used: ${assisted.join(", ")}`}>
          assisted
        </span>
      )}
    </>
  );
}
