import { NOT_FOUND, remove } from "../api/client";
import type { Summary } from "../api/types";
import { useRequest } from "../api/useRequest";
import { Dialog } from "../ui/Dialog";
import { showError } from "../ui/Toasts";
import { listed } from "../words";
import { isOffer, isUnfinished } from "./standing";

/** What deleting this game does. Without an `action`, it cannot be deleted yet. */
function termsOf(game: Summary): { title: string; text: string; action?: string } {
  const { status, kind, seats, host } = game;
  const others = seats.filter((seat) => seat.name && !seat.bot && !seat.held);
  const joined = others.filter((seat) => !seat.invited).map((seat) => seat.name);
  const deleting = (text: string) => ({
    title: "Delete this game?",
    text: `It leaves your list for good. ${text}`,
    action: "Delete",
  });

  if (game.imported) return deleting("It is an opened record, and counts in no results.");
  if (status === "over") {
    if (kind === "solo") return deleting("Your results and streaks stay as they are.");
    return deleting(
      `Its result stands.${kind === "link" ? " The other players keep theirs." : ""}`,
    );
  }
  if (isOffer(game)) {
    const text = "It counts as no loss, and your seat opens for someone else.";
    return { title: "Decline the rematch?", text, action: "Decline" };
  }
  if (others.length && !joined.length) {
    const text = "Nobody else has joined it, so it counts for nobody.";
    return { title: "Withdraw the rematch?", text, action: "Withdraw" };
  }
  if (status === "waiting" && host && (!game.turn || !joined.length)) {
    const guests = joined.length ? `, ${listed(joined)} included` : "";
    const text = `It closes for everyone${guests}, and its link stops working.`;
    return { title: "Cancel the table?", text, action: "Close the table" };
  }
  if (status === "waiting") {
    const text = "Your seat opens for someone else. The table stays for the others.";
    return { title: "Leave the table?", text, action: "Leave" };
  }
  if (kind === "solo") {
    return deleting(
      `Another game on this deal would be a retry${game.day ? ", so this day cannot count for your streak" : ""}.`,
    );
  }
  if (!joined.length) return deleting("It is unfinished, and cannot be taken up again.");
  if (seats.some((seat) => seat.mine)) {
    const text = `You are playing it with ${listed(joined)}. Finish it or resign, and then it can be deleted.`;
    return { title: "This game is still in play", text };
  }
  const lost = isUnfinished(game) ? "A bot keeps your seat, so it is" : "It stays";
  return deleting(`${lost} a loss for you. The others play on.`);
}

interface Props {
  game: Summary;
  onDeleted: (id: string) => void;
  onClose: () => void;
}

/** It stays open until the server has answered, so that no row moves under a finger. */
export function DeleteGame({ game, onDeleted, onClose }: Props) {
  const { title, text, action } = termsOf(game);
  const { send, busy } = useRequest();
  function done() {
    onDeleted(game.id);
    onClose();
  }
  const confirm = () =>
    send(
      () => remove(`/tables/${game.id}`),
      done,
      (error) => (error.status === NOT_FOUND ? done() : showError(error)),
    );
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      <div class="buttons">
        {action ? (
          <button class="button primary" disabled={busy} onClick={confirm}>
            {action}
          </button>
        ) : (
          <a href={`/t/${game.id}`} class="button primary">
            Go to the table
          </a>
        )}
        <button class="button" autofocus disabled={busy} onClick={onClose}>
          Keep it
        </button>
      </div>
    </Dialog>
  );
}
