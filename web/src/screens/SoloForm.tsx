import { about } from "../api/about";
import type { Goal, Rules, SoloLevel, SoloResults } from "../api/types";
import { useFetched } from "../api/useFetched";
import { Link } from "../router";
import { Options } from "../ui/Options";
import { capital, goalText } from "../words";
import { recordText } from "./SoloRecord";

export interface SoloSettings {
  solo: SoloLevel;
  goal: Goal;
}

const GOALS: Goal[] = ["points", "cards", "both"];

interface Props {
  value: SoloSettings;
  house: Pick<Rules, "target" | "takes">;
  onChange: (value: SoloSettings) => void;
  winnable: boolean;
  onWinnable: (winnable: boolean) => void;
}

/** Rounding never makes a sure thing, or a hopeless one. */
function percent(share: number) {
  const rounded = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.max(1, Math.min(99, rounded)) : rounded}%`;
}

export function SoloForm({ value, house, onChange, winnable, onWinnable }: Props) {
  const results = useFetched<SoloResults[]>("/results").value ?? [];
  const mine = results.find(({ level, goal }) => level === value.solo && goal === value.goal);
  const levels = Object.entries(about.solo_turns) as [SoloLevel, number][];
  const standard = house.target === 15 && house.takes === "three";
  const oddsAt = (level: SoloLevel) =>
    about.odds.find(
      (odds) =>
        standard && odds.level === level && odds.goal === value.goal && odds.winnable === winnable,
    );
  const odds = oddsAt(value.solo);
  return (
    <>
      <p class="quiet">
        Each turn, one token leaves the game for good. <Link to="/learn/solo">Show me how</Link>
      </p>
      <Options
        label="Level"
        value={value.solo}
        onChange={(solo) => onChange({ ...value, solo })}
        options={levels.map(([level, turns]) => {
          const measured = oddsAt(level);
          const note = `${turns} turns${measured ? `\nbot: ${percent(measured.bot)}` : ""}`;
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
          { value: true, text: "Winnable", note: "proven, arranged if need be" },
          { value: false, text: "Plain shuffle", note: "may have no win" },
        ]}
      />
      <p class="quiet small">
        {odds &&
          `Of ${odds.deals} such deals, the solver won ${percent(odds.solver)} seeing the decks, ` +
            `and the best bot ${percent(odds.bot)} without. `}
        {mine ? `Your results: ${recordText(mine)}.` : "You have no result here yet."}
      </p>
    </>
  );
}
