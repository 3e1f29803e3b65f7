import { about, soloLevels } from "../api/about";
import { post } from "../api/client";
import type { Draft, Drafted } from "../api/types";
import { useLoader } from "../api/useLoader";
import { BLANK, newcomer, stillToPick, withItem } from "../editor/draft";
import { TableForm } from "../editor/TableForm";
import { HouseRules } from "../home/HouseRules";
import { usePreference } from "../preferences";
import { Options } from "../ui/Options";
import { TopBar } from "../ui/TopBar";
import { Trouble } from "../ui/Trouble";
import { GOALS, capital, goalText } from "../words";
import "../editor/editor.css";

const COUNTS = [1, 2, 3, 4].map((value) => ({ value, text: value > 1 ? `${value}` : "Solo" }));

/** Who plays, and the twelve cards and the nobles as they were laid out. */
export function FollowSetup({ onStart }: { onStart: (record: string) => void }) {
  const [draft, setDraft] = usePreference<Draft>("follow-setup", { ...BLANK, bank: null });
  const [names, setNames] = usePreference("follow-names", ["", "", "", ""]);
  const { load, drop, busy, failure } = useLoader();
  const edit = (part: Partial<Draft>) => (drop(), setDraft({ ...draft, ...part }));
  const { players, solo, goal, target } = draft;
  const lacking = stillToPick(draft);

  const seat = (count: number) =>
    edit({
      players: Array.from({ length: count }, (_, place) => newcomer(place)),
      solo: count > 1 ? null : (solo ?? soloLevels()[0]),
      goal: count > 1 ? null : (goal ?? GOALS[0]),
      extra_nobles: count > 1 && draft.extra_nobles,
    });

  function start(event: Event) {
    event.preventDefault();
    const named = players.map((player, n) => ({ ...player, name: names[n].trim() || player.name }));
    load(
      () => post<Drafted>("/analysis/position", { ...draft, players: named }),
      ({ record }) => {
        setDraft({ ...draft, market: BLANK.market, nobles: [] }); // The rest serves again.
        onStart(record);
      },
    );
  }

  return (
    <>
      <TopBar status={<h1 class="editor-title">A real table</h1>} />
      <main class="page narrow rows follow-setup">
        <form id="follow" class="panel rows" onSubmit={start}>
          <Options label="Players" value={players.length} options={COUNTS} onChange={seat} />
          {solo && goal ? (
            <>
              <Options
                label="Level"
                value={solo}
                options={soloLevels().map((value) => ({ value, text: capital(value) }))}
                onChange={(solo) => edit({ solo })}
              />
              <Options
                label="Goal"
                value={goal}
                options={GOALS.map((value) => ({ value, text: goalText(value, target) }))}
                onChange={(goal) => edit({ goal })}
              />
            </>
          ) : (
            <fieldset class="follow-names">
              <legend class="label">Names, in turn order</legend>
              {players.map(({ name }, place) => (
                <input
                  type="text"
                  aria-label={`Name of player ${place + 1}`}
                  placeholder={name}
                  maxLength={about.limits.name}
                  value={names[place]}
                  onInput={(event) => setNames(withItem(names, place, event.currentTarget.value))}
                />
              ))}
            </fieldset>
          )}
          <HouseRules value={draft} solo={!!solo} onChange={edit} />
        </form>
        <TableForm draft={draft} edit={edit} fresh />
        <div class="editor-foot panel">
          <div class="editor-word" role="status">
            {failure ? (
              <Trouble failure={failure} />
            ) : (
              <span class="quiet">
                {lacking
                  ? `Tap a place to pick what lies there. Still to pick: ${lacking}.`
                  : "Tap any card or noble to change it."}
              </span>
            )}
          </div>
          <button form="follow" class="button primary" disabled={busy || !!lacking}>
            Start
          </button>
        </div>
      </main>
    </>
  );
}
