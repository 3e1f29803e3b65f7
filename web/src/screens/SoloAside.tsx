import type { SoloDeal } from "../api/types";
import { Icon } from "../art/Icon";
import { Wait } from "../ui/Notice";
import { capital, dealText } from "../words";
import type { Hinting } from "./useHint";

/** What kind of deal this is, and for its player the hint. */
export function SoloAside({ deal, hinting }: { deal: SoloDeal; hinting?: Hinting }) {
  const hint = hinting?.hint;
  return (
    <section class="deal-note panel" aria-label="This deal">
      <p class="quiet small">{dealText(deal)}</p>
      {hinting && (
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
      {hinting?.busy && <Wait>{hinting.wait || "Thinking…"}</Wait>}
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
