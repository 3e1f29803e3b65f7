import { NOT_FOUND, remove } from "../api/client";
import { useMutation } from "../api/queries";
import type { Summary } from "../api/types";
import { formatMessage, listed, paragraph } from "../messages";
import { Dialog } from "../ui/Dialog";
import { showError } from "../ui/Toasts";
import { isOffer, isUnfinished } from "./games";

/** Says what deleting this game does. If there is no `action`, it cannot be deleted yet. */
function termsOf(game: Summary): { title: string; text: string; action?: string } {
  const { status, kind, seats, host } = game;
  const others = seats.filter((seat) => seat.name && !seat.bot && !seat.held);
  const joined = others.filter((seat) => !seat.invited).map((seat) => seat.name);
  const deleting = (text: string) => ({
    title: "Delete this game?",
    text: paragraph("It leaves your list for good.", text),
    action: "Delete",
  });

  if (game.imported) return deleting("It is an imported game, and its exercises go with it.");
  if (status === "over") {
    if (kind === "solo") return deleting("Your results and streaks stay as they are.");
    return deleting(
      paragraph("Its result stands.", kind === "link" && "The other players keep theirs."),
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
    const text = formatMessage(
      {
        defaultMessage:
          "{count, plural, =0 {It closes for everyone, and its link stops working.} other {It closes for everyone, {names} included, and its link stops working.}}",
      },
      { count: joined.length, names: listed(joined) },
    );
    return { title: "Cancel the table?", text, action: "Close the table" };
  }
  if (status === "waiting") {
    const text = "Your seat opens for someone else. The table stays for the others.";
    return { title: "Leave the table?", text, action: "Leave" };
  }
  if (kind === "solo") {
    return deleting(
      game.day
        ? "Another game on this deal would be a retry, so this day cannot count for your streak."
        : "Another game on this deal would be a retry.",
    );
  }
  if (!joined.length) return deleting("It is unfinished, and cannot be taken up again.");
  if (seats.some((seat) => seat.mine)) {
    const text = formatMessage(
      {
        defaultMessage:
          "You are playing it with {names}. Finish it or resign, and then it can be deleted.",
      },
      { names: listed(joined) },
    );
    return { title: "This game is still in play", text };
  }
  const loss = isUnfinished(game)
    ? "A bot keeps your seat, so it is a loss for you."
    : "It stays a loss for you.";
  return deleting(paragraph(loss, "The others play on."));
}

interface Props {
  game: Summary;
  onDeleted: (id: string) => void;
  onClose: () => void;
}

/** Confirms a deletion. It stays open until the server answers, so no row moves under a finger. */
export function DeleteGame({ game, onDeleted, onClose }: Props) {
  const { title, text, action } = termsOf(game);
  const { send, busy } = useMutation();
  function done() {
    onDeleted(game.id);
    onClose();
  }
  const confirm = () =>
    send(
      () => remove("/api/tables/{id}", { path: { id: game.id } }),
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
