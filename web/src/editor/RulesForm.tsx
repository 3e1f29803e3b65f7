import { useState } from "preact/hooks";
import { soloLevels } from "../api/about";
import type { Draft } from "../api/types";
import { Confirm } from "../ui/Dialog";
import { GOALS, TAKES, capital, goalText, listed } from "../words";
import { isEntered, newcomer } from "./draft";
import { Choice, numbers } from "./fields";

export function RulesForm({ draft, edit }: { draft: Draft; edit: (part: Partial<Draft>) => void }) {
  const { players, solo, goal, target } = draft;
  const levels = soloLevels();
  const seat = (count: number) =>
    edit({
      players: Array.from({ length: count }, (_, place) => players[place] ?? newcomer(place)),
      to_move: Math.min(draft.to_move, count - 1),
      solo: count === 1 ? levels[0] : null,
      goal: count === 1 ? GOALS[0] : null,
      extra_nobles: count > 1 && draft.extra_nobles,
    });
  const [fewer, setFewer] = useState<number>();
  const dropped = (count: number) =>
    players.filter((player, place) => place >= count && isEntered(player, place));
  return (
    <section class="editor-rules panel" aria-label="Rules">
      <Choice
        label="Players"
        value={players.length}
        options={[[1, "Solo"], ...numbers(2, 4)]}
        onChange={(count) => (dropped(count).length ? setFewer(count) : seat(count))}
      />
      {solo && goal ? (
        <>
          <Choice
            label="Level"
            value={solo}
            options={levels.map((level) => [level, capital(level)])}
            onChange={(solo) => edit({ solo })}
          />
          <Choice
            label="Goal"
            value={goal}
            options={GOALS.map((goal) => [goal, goalText(goal, target)])}
            onChange={(goal) => edit({ goal })}
          />
        </>
      ) : (
        <>
          <Choice
            label="To move"
            value={draft.to_move}
            options={players.map(({ name }, place) => [place, name])}
            onChange={(to_move) => edit({ to_move })}
          />
          <Choice
            label="Round"
            value={draft.round}
            options={numbers(1, Math.max(60, draft.round))}
            onChange={(round) => edit({ round })}
          />
        </>
      )}
      <Choice
        label="Points to win"
        value={target}
        options={numbers(1, 99)}
        onChange={(target) => edit({ target })}
      />
      <Choice
        label="Different gems"
        value={draft.takes}
        options={TAKES.map(({ value, text }) => [value, text])}
        onChange={(takes) => edit({ takes })}
      />
      {!solo && (
        <Choice
          label="Nobles"
          value={!!draft.extra_nobles}
          options={[
            [false, "The ten"],
            [true, "Two extra"],
          ]}
          onChange={(extra_nobles) => edit({ extra_nobles })}
        />
      )}
      {fewer && (
        <Confirm
          title="Fewer players?"
          action="Remove"
          onConfirm={() => seat(fewer)}
          onClose={() => setFewer(undefined)}
        >
          <p>What was entered for {listed(dropped(fewer).map(({ name }) => name))} is removed.</p>
        </Confirm>
      )}
    </section>
  );
}
