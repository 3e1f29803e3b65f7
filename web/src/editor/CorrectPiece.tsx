import { useState } from "preact/hooks";
import { about, cardOf, noblesFor } from "../api/about";
import type { Correction, View } from "../api/types";
import { CardFace } from "../art/CardFace";
import { NobleTile } from "../art/NobleTile";
import { Dialog } from "../ui/Dialog";
import { describeCard, describeNoble } from "../words";
import { CardPicker, NoblePicker } from "./Pickers";

interface Props {
  view: View;
  onCorrect: (correction: Correction) => void;
  onClose: () => void;
}

/** Asks which card or noble was entered wrongly, and then which one it should be. */
export function CorrectPiece({ view, onCorrect, onClose }: Props) {
  const [chosen, choose] = useState<Omit<Correction, "right">>();
  if (chosen) {
    const { piece, wrong } = chosen;
    const picking = {
      title: piece === "noble" ? "Which noble is it really?" : "Which card is it really?",
      onPick: (right: number) => (onClose(), onCorrect({ ...chosen, right })),
      onClose,
    };
    const peers =
      piece === "noble"
        ? noblesFor(view.rules)
        : about.cards.filter(({ level }) => level === cardOf(wrong).level);
    const others = peers.map(({ id }) => id).filter((id) => id !== wrong);
    return piece === "noble" ? (
      <NoblePicker {...picking} nobles={others} />
    ) : (
      <CardPicker {...picking} cards={others} />
    );
  }
  const groups: Record<string, (number | null)[]> = {
    "On the table": view.market.toReversed().flat(),
    Reserved: view.players.flatMap((player) => player.reserved),
    Bought: view.players.flatMap((player) => player.cards),
  };
  const nobles = [...view.nobles, ...view.players.flatMap((player) => player.nobles)];
  return (
    <Dialog title="Which one is wrong?" wide onClose={onClose}>
      <p class="quiet small">Every turn is kept, and played again with the right one.</p>
      <div class="picker-nobles">
        {nobles.map((wrong) => (
          <button key={wrong} onClick={() => choose({ piece: "noble", wrong })}>
            <NobleTile id={wrong} />
            <span class="unseen">{describeNoble(wrong)}</span>
          </button>
        ))}
      </div>
      {Object.entries(groups).map(([title, places]) => {
        const cards = places.filter((id): id is number => id !== null && id > 0);
        return (
          cards.length > 0 && (
            <section class="picker-rows" aria-label={title}>
              <h3 class="label">{title}</h3>
              <div class="picker-cards">
                {cards.map((wrong) => (
                  <button
                    key={wrong}
                    data-pick={wrong}
                    onClick={() => choose({ piece: "card", wrong })}
                  >
                    <CardFace id={wrong} />
                    <span class="unseen">{describeCard(wrong)}</span>
                  </button>
                ))}
              </div>
            </section>
          )
        );
      })}
    </Dialog>
  );
}
