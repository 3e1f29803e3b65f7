import type { SoloDeal } from "../api/types";
import { counted } from "../words";
import "./solo.css";

function kindOf({ par, arranged, day }: Partial<SoloDeal>) {
  if (day) return "Daily deal";
  if (par) return "Winnable deal";
  return arranged ? "Deal" : "Plain shuffle";
}

/** What is known of a solo deal before it is played. */
export function DealNote({ deal }: { deal: Partial<SoloDeal> }) {
  return (
    <section class="deal-note panel small" aria-label="This deal">
      <b>
        {kindOf(deal)}
        {deal.retry && " · retry"}
      </b>
      <p class="quiet">
        {deal.par
          ? `Par is ${counted(deal.par, "turn")}: the solver’s fastest win.`
          : "It may have no win."}
        {deal.arranged && " The decks were arranged to allow one."}
      </p>
    </section>
  );
}
