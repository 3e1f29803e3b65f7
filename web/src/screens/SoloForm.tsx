import { about } from "../api/about";
import type { Goal, SoloLevel, SoloResults } from "../api/types";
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
  target: number;
  onChange: (value: SoloSettings) => void;
}

export function SoloForm({ value, target, onChange }: Props) {
  const results = useFetched<SoloResults[]>("/results").value ?? [];
  const mine = results.find(({ level, goal }) => level === value.solo && goal === value.goal);
  const levels = Object.entries(about.solo_turns) as [SoloLevel, number][];
  return (
    <>
      <p class="quiet">
        Each turn, one token leaves the game for good. <Link to="/learn/solo">Show me how</Link>
      </p>
      <Options
        label="Level"
        value={value.solo}
        onChange={(solo) => onChange({ ...value, solo })}
        options={levels.map(([level, turns]) => ({
          value: level,
          text: capital(level),
          note: `${turns} turns`,
        }))}
      />
      <Options
        label="Goal"
        value={value.goal}
        onChange={(goal) => onChange({ ...value, goal })}
        options={GOALS.map((goal) => ({
          value: goal,
          text: capital(goal),
          note: goalText(goal, target),
        }))}
      />
      <p class="quiet small">
        {mine ? `Your results: ${recordText(mine)}.` : "You have no result here yet."}
      </p>
    </>
  );
}
