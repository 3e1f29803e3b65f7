import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { about } from "../api/about";
import { post } from "../api/client";
import { useMutation } from "../api/queries";
import type { League, NewLeague } from "../api/types";
import { formatMessage } from "../messages";
import { ExpansionsPicker } from "../rules/ExpansionsPicker";
import { ClockPicker, USUAL } from "../setup/ClockPicker";
import { Check, Options } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { showError } from "../ui/Toasts";

export const SYSTEMS = { "round robin": "Round robin", swiss: "Swiss" };
const ROUNDS = [3, 4, 5, 6, 7, 9, 11];

export function NewLeagueDialog({ onClose }: { onClose: () => void }) {
  const { route } = useLocation();
  const [wish, setWish] = useState<NewLeague>({ name: "", clock: USUAL.slow, rated: true });
  const change = (part: Partial<NewLeague>) => setWish({ ...wish, ...part });
  const { send, busy } = useMutation();
  function create(event: Event) {
    event.preventDefault();
    const made = ({ id }: League) => route(`/leagues/${id}`);
    send(() => post("/api/leagues", { body: wish }), made, showError);
  }
  return (
    <Dialog title="New league" growing onClose={onClose}>
      <form class="rows" onSubmit={create}>
        <label class="field">
          <span class="label">Name</span>
          <input
            required
            autofocus
            maxLength={about.limits.name}
            value={wish.name}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        </label>
        <Options<League["system"]>
          label="Rounds"
          value={wish.system ?? "round robin"}
          onChange={(system) => change({ system, rounds: null })}
          options={[
            { value: "round robin", text: SYSTEMS["round robin"], note: "everyone meets once" },
            { value: "swiss", text: SYSTEMS.swiss, note: "equal scores meet" },
          ]}
        />
        {wish.system === "swiss" && (
          <select
            aria-label="How many rounds"
            onChange={(event) => change({ rounds: Number(event.currentTarget.value) || null })}
          >
            <option value="">Enough rounds for a winner</option>
            {ROUNDS.map((count) => (
              <option value={count}>
                {formatMessage(
                  { defaultMessage: "Up to {count, plural, one {# round} other {# rounds}}" },
                  { count },
                )}
              </option>
            ))}
          </select>
        )}
        <ExpansionsPicker
          value={wish.expansions ?? []}
          onChange={(expansions) => change({ expansions })}
        />
        <ClockPicker slow required value={wish.clock} onChange={(clock) => change({ clock })} />
        <Check checked={!!wish.rated} onChange={(rated) => change({ rated })}>
          Rated
        </Check>
        <button class="button primary large" disabled={busy}>
          Make the league
        </button>
      </form>
    </Dialog>
  );
}
