import type { SoloDeal } from "../api/types";
import { Icon } from "../art/Icon";
import { Wait } from "../ui/Notice";
import { capital, dealText } from "../words";
import type { Hinting } from "./useHint";

interface Props {
  deal: SoloDeal | null;
  hinting: Hinting;
  /** Whether to hold the button that asks for a hint. */
  offer: boolean;
}

/** For one who plays alone or against bots: the hint, and in solo what kind of deal this is. */
export function HelpAside({ deal, hinting, offer }: Props) {
  const hint = hinting.hint;
  return (
    <section class="deal-note panel" aria-label={deal ? "This deal" : "Help"}>
      {deal && <p class="quiet small">{dealText(deal)}</p>}
      {offer && (
        <button
          class="button"
          title="The best bot’s move. It marks the game as assisted."
          aria-disabled={hinting.busy || !!hint}
          onClick={() => hinting.busy || hint || hinting.ask()}
        >
          <Icon name="hint" />
          Hint
        </button>
      )}
      {hinting.busy && <Wait>{hinting.wait || "Thinking…"}</Wait>}
      <div class="hint" role="status" aria-label="Hint">
        {hint && (
          <>
            <b>{capital(hint.deed)}</b>
            <p>{hint.reason}</p>
            <small>Found without looking at the decks. The game counts as assisted.</small>
          </>
        )}
      </div>
    </section>
  );
}
