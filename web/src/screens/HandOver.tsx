import { useState } from "preact/hooks";
import { about } from "../api/about";
import type { Table } from "../api/types";
import { Confirm } from "../ui/Dialog";
import { Options } from "../ui/Options";
import { capital } from "../words";
import type { Act } from "./TablePage";

interface Props {
  table: Table;
  seat: number;
  act: Act;
  onClose: () => void;
}

export function HandOver({ table, seat, act, onClose }: Props) {
  const [bot, setBot] = useState("novice");
  const { name } = table.seats[seat];
  return (
    <Confirm
      title="Seat a bot"
      action="Seat the bot"
      onClose={onClose}
      onConfirm={() => act(`seats/${seat}/bot`, { bot })}
    >
      {name && <p>It plays for {name} for the rest of this game.</p>}
      <div class="three-across">
        <Options
          label="Strength"
          value={bot}
          onChange={setBot}
          options={about.bots.map((value) => ({ value, text: capital(value) }))}
        />
      </div>
    </Confirm>
  );
}
