import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { remove } from "../api/client";
import type { Table } from "../api/types";
import { Icon } from "../art/Icon";
import { usePreference } from "../preferences";
import { NameField } from "../setup/SeatsForm";
import { showError } from "../ui/Toasts";
import { TopBar } from "../ui/TopBar";
import { useTitle } from "../ui/useTitle";
import { counted, takesText } from "../words";
import { SeatBotDialog } from "./SeatBotDialog";
import { Invitation } from "./Share";
import type { Act } from "./useLiveTable";

export function Lobby({ table, act }: { table: Table; act: Act }) {
  useTitle("Waiting for players");
  const { route } = useLocation();
  const [name, setName] = usePreference("name", "");
  const [seatForBot, setSeatForBot] = useState<number>();
  const { seats, rules } = table;
  const seated = seats.some((seat) => seat.mine);
  const open = seats.filter((seat) => seat.open).length;

  function sit(event: Event) {
    event.preventDefault();
    act("sit", { name });
  }

  return (
    <>
      <TopBar />
      <main class="page narrow panel rows">
        <h1>
          {seated ? `Waiting for ${counted(open, "more player")}` : "You are invited to play"}
        </h1>
        <p class="quiet">
          Splendor to {rules.target} points
          {takesText(rules)}. The game starts when every seat is taken.
        </p>
        {!seated && (
          <form class="inline" onSubmit={sit}>
            <NameField label="Your name" value={name} onInput={setName} autofocus required />
            <button class="button primary">Sit down</button>
          </form>
        )}
        <ol class="lobby-seats" aria-label="Seats, in turn order">
          {seats.map((seat, place) => (
            <li class={seat.open ? "open" : ""}>
              <span class="quiet">{place + 1}</span>
              {seat.bot && <Icon name="bot" />}
              <b class="name">{seat.open ? "Open seat" : seat.name}</b>
              {seat.mine && <span class="badge bright">you</span>}
              {seat.open && table.host && (
                <button class="button" onClick={() => setSeatForBot(place)}>
                  Use a bot
                </button>
              )}
            </li>
          ))}
        </ol>
        {seated && (
          <>
            <Invitation table={table} />
            <button
              class="button"
              onClick={() => remove(`/tables/${table.id}`).then(() => route("/"), showError)}
            >
              {table.host ? "Cancel the table" : "Leave the table"}
            </button>
          </>
        )}
      </main>
      {seatForBot !== undefined && (
        <SeatBotDialog
          table={table}
          seat={seatForBot}
          act={act}
          onClose={() => setSeatForBot(undefined)}
        />
      )}
    </>
  );
}
