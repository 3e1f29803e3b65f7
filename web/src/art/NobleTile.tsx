import { nobleOf } from "../api/about";
import type { Gem } from "../api/types";
import { GEMS } from "../words";
import { Lack } from "./CardFace";
import { Pip } from "./Gem";

const SKINS = ["#f0c8a4", "#c98e62", "#e6b48c", "#8f5a3a"];
const HAIRS = ["#3a2418", "#b8732e", "#1d1a20", "#d8d2c8", "#6b3a1e"];
const ROBES = ["#7d1f35", "#1f4788", "#1c5e45", "#553078", "#8a5514"];
const LONG_HAIR = "M31 44q-3-26 19-26t19 26q5 18 1 27H30q-4-9 1-27z";
const BEARD = "M36 46q2 9 9 7l5-2 5 2q7 2 9-7 1 17-14 23-15-6-14-23z";
const GOLD = "#edc35f";

function Headwear({ kind, cloth }: { kind: number; cloth: string }) {
  return [
    <path d="M35 29 31 11l10 8 9-13 9 13 10-8-4 18q-15-4-30 0z" fill={GOLD} />,
    <>
      <path d="M60 20q12-16 26-10-6 12-22 14z" fill="#fff6e0" />
      <path d="M26 27q0-14 26-14 22 1 21 12l-8 7q-15-5-30 0z" fill={cloth} />
      <path d="M35 31q15-5 30 0" stroke={GOLD} stroke-width="2.5" fill="none" />
    </>,
    <>
      <path d="M33 34q-9-22 17-24 26 2 17 24-17-9-34 0z" fill="#f4ead6" />
      <path d="M36 30q10-6 22-18M64 30q-10-6-22-18" stroke="#c9b48a" fill="none" />
      <circle cx="50" cy="23" r="3.5" fill={cloth} stroke={GOLD} stroke-width="1.5" />
    </>,
    <path d="M33 33q2-11 11-12l6-8 6 8q9 1 11 12-17-12-34 0z" fill={GOLD} />,
    <path d="M30 40q-5-27 20-28 25 1 20 28-4-14-20-15-16 1-20 15z" fill={cloth} stroke={GOLD} />,
  ][kind];
}

export function Portrait({ id }: { id: number }) {
  const [skin, hair, robe] = [SKINS[id % 4], HAIRS[(id * 2) % 5], ROBES[(id + (id >> 2)) % 5]];
  const lady = id % 2 === 0;
  return (
    <svg class="portrait" viewBox="8 2 84 84" aria-hidden="true">
      {lady && <path d={LONG_HAIR} fill={hair} />}
      <path d="M14 100q0-29 26-33h20q26 4 26 33z" fill={robe} />
      <path d="M44 56h12v11l6 3q-12 13-24 0l6-3z" fill={skin} />
      {lady ? (
        <path
          d="M40 70q10 11 20 0"
          stroke="#fff"
          stroke-width="2.5"
          stroke-dasharray="0 3.5"
          stroke-linecap="round"
          fill="none"
        />
      ) : (
        <path d="M30 68q4-8 20-7 16-1 20 7-4 9-20 9t-20-9z" fill="#f7f0e1" />
      )}
      <ellipse cx="50" cy="42" rx="14" ry="18" fill={skin} />
      <path d="M35 43q-4-22 15-22t15 22q-3-11-15-14-12 3-15 14z" fill={hair} />
      {!lady && <path d={BEARD} fill={hair} />}
      <path
        d="M41 41q3 2 6 0m6 0q3 2 6 0M50 43v5h-2"
        stroke="#4a2a1c"
        stroke-width="1.1"
        stroke-linecap="round"
        fill="none"
      />
      <path d="M46 53.5q4 3.5 8 0z" fill="#b4484c" />
      <Headwear kind={id % 5} cloth={robe} />
    </svg>
  );
}

/** Draws a noble. With `bonuses`, each requirement shows how many are still lacking. */
export function NobleTile({ id, bonuses }: { id: number; bonuses?: Record<Gem, number> }) {
  const { points, needs } = nobleOf(id);
  return (
    <span class="noble" aria-hidden="true">
      <Portrait id={id} />
      <span class="noble-points">{points}</span>
      <span class="noble-needs">
        {GEMS.filter((gem) => needs[gem]).map((gem) => (
          <span class="noble-need">
            <Pip colour={gem} count={needs[gem]} />
            {bonuses && <Lack count={Math.max(0, needs[gem] - bonuses[gem])} />}
          </span>
        ))}
      </span>
    </span>
  );
}
