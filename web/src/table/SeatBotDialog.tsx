import { useEffect, useState } from "preact/hooks";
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
  const { name, invited, present } = table.seats[seat];
  useEffect(() => {
    if (present) onClose(); // Its player is back, or someone else was quicker.
  }, [present, onClose]);
  return (
    <Confirm
      title={name ? `Give ${name}’s seat to a bot?` : "Seat a bot"}
      action="Seat the bot"
      onClose={onClose}
      onConfirm={() => act(`seats/${seat}/bot`, { bot })}
    >
      {name && (
        <p>
          {invited
            ? `${name} has not joined, so the game does not count for them.`
            : `${name} can come back and take the seat again. If not, the game counts as their loss.`}
        </p>
      )}
      <BotPicker value={bot} onChange={setBot} />
    </Confirm>
  );
}
