import { cardOf } from "../api/about";
import type { Letters } from "../api/types";
import { GEMS, countOf } from "../words";
import { GemIcon, Pip } from "./Gem";
import { Scene } from "./Scene";
import "./cards.css";

/** Draws a card that fills its parent. With `missing`, each cost shows what is still lacking. */
export function CardFace({ id, missing }: { id: number; missing?: Letters }) {
  if (id < 0) return <CardBack level={-id} />;
  const { level, bonus, points, cost } = cardOf(id);
  return (
    <span class={`card ${bonus}`} aria-hidden="true">
      <Scene id={id} level={level} />
      <span class="card-points">{points || ""}</span>
      <GemIcon colour={bonus} />
      <span class="card-costs">
        {GEMS.filter((gem) => cost[gem]).map((gem) => (
          <span class="card-cost">
            <Pip colour={gem} count={cost[gem]} />
            {missing !== undefined && <Lack count={countOf(gem, missing)} />}
          </span>
        ))}
      </span>
    </span>
  );
}

export function Lack({ count }: { count: number }) {
  return count ? <span class="lack">−{count}</span> : <span class="lack none">✓</span>;
}

export function CardBack({ level }: { level: number }) {
  return (
    <span class={`card back level-${level}`} aria-hidden="true">
      <span class="numeral">{"I".repeat(level)}</span>
    </span>
  );
}

/** Draws a card as a short strip, for reserves and lists of moves. */
export function CardTag({ id }: { id: number }) {
  if (id < 0) {
    return (
      <span class={`card-tag back level-${-id}`} aria-hidden="true">
        {"I".repeat(-id)}
      </span>
    );
  }
  const { bonus, points, cost } = cardOf(id);
  return (
    <span class={`card-tag ${bonus}`} aria-hidden="true">
      <span class="tag-head">
        {points || ""}
        <GemIcon colour={bonus} />
      </span>
      <span class="tag-cost">
        {GEMS.map((gem) => cost[gem] > 0 && <Pip colour={gem} count={cost[gem]} />)}
      </span>
    </span>
  );
}
