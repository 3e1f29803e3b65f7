import { nobleOf } from "../api/about";
import type { Gem } from "../api/types";
import { NobleTile } from "../art/NobleTile";
import { paragraph } from "../messages";
import { classes } from "../ui/classes";
import { GEMS, describeNoble } from "../words";
import { useBoard } from "./context";
import { lackText } from "./names";

export const bonusesLacking = (noble: number, bonuses: Record<Gem, number>) =>
  GEMS.map((gem) => gem.repeat(Math.max(0, nobleOf(noble).needs[gem] - bonuses[gem]))).join("");

export function Nobles() {
  const { position, seats, choice, shown } = useBoard();
  const { nobles, seat } = position.view;
  const bonuses = seat === null ? undefined : position.bonuses[seat];
  return (
    <section class="nobles" aria-label="Nobles">
      {nobles.map((noble) => {
        const visit = position.legal.find((move) => move.noble === noble);
        const lack = bonuses && lackText(seats, seat, bonusesLacking(noble, bonuses));
        const states = {
          buyable: visit,
          selected: choice.noble === noble,
          shown: shown?.noble === noble,
        };
        return (
          <div key={noble} class={classes("slot", states)}>
            <button
              class="piece"
              data-noble={noble}
              onClick={() => (visit ? choice.play(visit) : choice.selectNoble(noble))}
            >
              <NobleTile id={noble} bonuses={bonuses} />
              <span class="unseen">{paragraph(`${describeNoble(noble)}.`, lack)}</span>
            </button>
          </div>
        );
      })}
    </section>
  );
}
