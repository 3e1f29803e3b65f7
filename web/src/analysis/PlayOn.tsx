import { useState } from "preact/hooks";
import { post } from "../api/client";
import type { Moment } from "../api/types";
import { BotPicker, useFavouriteBot } from "../setup/BotPicker";
import { useOpenTable } from "../setup/useOpenTable";
import { Options } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

interface Props {
  moment: Moment;
  names: string[];
  mover: number;
  onClose: () => void;
}

export function PlayOn({ moment, names, mover, onClose }: Props) {
  const [seat, setSeat] = useState(mover);
  const [bot, setBot] = useFavouriteBot("analysis-bot", "skilled");
  const { open, busy } = useOpenTable();
  const seats = names.map((text, value) => ({
    value,
    text,
    note: value === mover ? "to move" : undefined,
  }));
  return (
    <Dialog title="Play on from here" onClose={onClose}>
      {names.length > 1 && (
        <>
          <Options label="You play" value={seat} options={seats} onChange={setSeat} />
          <BotPicker value={bot} onChange={setBot} />
        </>
      )}
      <p class="quiet small">The game is marked as assisted and never counts in your results.</p>
      <button
        class="button primary large"
        disabled={busy}
        onClick={() =>
          open(() => post("/api/analysis/play-on", { body: { ...moment, seat, bot } }))
        }
      >
        Start
      </button>
    </Dialog>
  );
}
