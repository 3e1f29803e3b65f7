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
import { SYSTEMS } from "./leagues";

const ROUNDS = [3, 4, 5, 6, 7, 9, 11];

export function NewLeagueDialog({ onClose }: { onClose: () => void }) {
  const { route } = useLocation();
  const [wish, setWish] = useState<NewLeague>({
    name: "",
    clock: USUAL.slow,
    rated: true,
    late_entry: true,
  });
  const change = (part: Partial<NewLeague>) => setWish({ ...wish, ...part });
  const { send, busy } = useMutation();
  function create(event: Event) {
    event.preventDefault();
    const made = ({ id }: League) => route(`/leagues/${id}`);
    const body = wish.cardboard ? { ...wish, clock: null, rated: false } : wish;
    send(() => post("/api/leagues", { body }), made, showError);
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
          onChange={(system) => change({ system, rounds: null, table_size: 2 })}
          options={[
            { value: "round robin", text: SYSTEMS["round robin"], note: "all meet once, in twos" },
            { value: "swiss", text: SYSTEMS.swiss, note: "equal scores meet, at tables of 2–4" },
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
        {wish.system === "swiss" && (
          <Options
            label="Players at a table"
            value={wish.table_size ?? 2}
            onChange={(table_size) => change({ table_size })}
            options={[2, 3, 4].map((value) => ({ value, text: `${value}` }))}
          />
        )}
        <Options
          label="Games are played"
          value={!!wish.cardboard}
          onChange={(cardboard) => change({ cardboard })}
          options={[
            { value: false, text: "Online", note: "on a clock" },
            { value: true, text: "On cardboard", note: "you enter the results" },
          ]}
        />
        <ExpansionsPicker
          value={wish.expansions ?? []}
          onChange={(expansions) => change({ expansions })}
        />
        {!wish.cardboard && (
          <>
            <ClockPicker slow required value={wish.clock} onChange={(clock) => change({ clock })} />
            <Check checked={!!wish.rated} onChange={(rated) => change({ rated })}>
              Rated
            </Check>
          </>
        )}
        <Check checked={!!wish.late_entry} onChange={(late_entry) => change({ late_entry })}>
          Allow late entry
        </Check>
        <button class="button primary large" disabled={busy}>
          Make the league
        </button>
      </form>
    </Dialog>
  );
}
