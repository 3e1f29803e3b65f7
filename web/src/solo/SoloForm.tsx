import { about, soloLevels } from "../api/about";
import type { Goal, Rules, SoloLevel } from "../api/types";
import { Options } from "../ui/Options";
import { Trouble } from "../ui/Trouble";
import { GOALS, capital, goalText, percent } from "../words";
import { statsText } from "./SoloStats";
import { isStandard, useResults } from "./useResults";
import "./solo.css";

export interface SoloSettings {
  solo: SoloLevel;
  goal: Goal;
}

interface Props {
  value: SoloSettings;
  house: Pick<Rules, "target" | "takes">;
  onChange: (value: SoloSettings) => void;
  winnable: boolean;
  onWinnable: (winnable: boolean) => void;
}

/** Rounding never makes a sure thing, or a hopeless one. */
const rate = (share: number) =>
  percent(share > 0 && share < 1 ? Math.max(0.01, Math.min(0.99, share)) : share);

export function SoloForm({ value, house, onChange, winnable, onWinnable }: Props) {
  const { results, failure } = useResults();
  const mine = results?.find(
    ({ level, goal, target, takes }) =>
      level === value.solo &&
      goal === value.goal &&
      target === house.target &&
      takes === house.takes,
  );
  const standard = isStandard(house);
  const oddsAt = (level: SoloLevel) =>
    about.odds.find(
      (odds) =>
        standard && odds.level === level && odds.goal === value.goal && odds.winnable === winnable,
    );
  const odds = oddsAt(value.solo);
  return (
    <>
      <p class="quiet">
        Each turn, one token leaves the game. <a href="/learn/solo">Show me how</a>
      </p>
      <Options
        label="Level"
        value={value.solo}
        onChange={(solo) => onChange({ ...value, solo })}
        options={soloLevels().map((level) => {
          const measured = oddsAt(level);
          const note = `${about.solo_turns[level]} turns${measured ? `\nbot wins ${rate(measured.bot)}` : ""}`;
          return { value: level, text: capital(level), note };
        })}
      />
      <Options
        label="Goal"
        value={value.goal}
        onChange={(goal) => onChange({ ...value, goal })}
        options={GOALS.map((goal) => ({
          value: goal,
          text: capital(goal),
          note: goalText(goal, house.target),
        }))}
      />
      <Options
        label="Deal"
        value={winnable}
        onChange={onWinnable}
        options={[
          { value: true, text: "Winnable", note: "a win is sure to exist" },
          { value: false, text: "Plain shuffle", note: "may have no win" },
        ]}
      />
      <div class="quiet small">
        {odds && (
          <p>
            The best bot won {rate(odds.bot)} of {odds.deals} such deals. The solver, which sees the
            order of the decks, won {rate(odds.solver)}.
          </p>
        )}
        <div class="my-results">
          {results && (mine ? `Your results: ${statsText(mine)}.` : "You have no result here yet.")}
          <Trouble failure={failure} />
        </div>
      </div>
    </>
  );
}
