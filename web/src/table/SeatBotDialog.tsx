import { useState } from "preact/hooks";
import type { Table } from "../api/types";
import { BotPicker } from "../setup/BotPicker";
import { Confirm } from "../ui/Dialog";
import type { Act } from "./useLiveTable";

interface Props {
  table: Table;
  seat: number;
  act: Act;
  onClose: () => void;
}

export function SeatBotDialog({ table, seat, act, onClose }: Props) {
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
      <BotPicker value={bot} onChange={setBot} />
    </Confirm>
  );
}
