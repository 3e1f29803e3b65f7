import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { about } from "../api/about";
import { post } from "../api/client";
import type { League, NewLeague } from "../api/types";
import { useRequest } from "../api/useRequest";
import { ClockPicker, USUAL } from "../setup/ClockPicker";
import { Check } from "../ui/Check";
import { Dialog } from "../ui/Dialog";
import { Options } from "../ui/Options";
import { showError } from "../ui/Toasts";

export const SYSTEMS = { "round robin": "Round robin", swiss: "Swiss" };
const ROUNDS = [3, 4, 5, 6, 7, 9, 11];

export function NewLeagueDialog({ onClose }: { onClose: () => void }) {
  const { route } = useLocation();
  const [wish, setWish] = useState<NewLeague>({ name: "", clock: USUAL.slow, rated: true });
  const change = (part: Partial<NewLeague>) => setWish({ ...wish, ...part });
  const { send, busy } = useRequest();
  function create(event: Event) {
    event.preventDefault();
    const made = ({ id }: League) => route(`/leagues/${id}`);
    send(() => post<League>("/leagues", wish), made, showError);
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
              <option value={count}>Up to {count} rounds</option>
            ))}
          </select>
        )}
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
