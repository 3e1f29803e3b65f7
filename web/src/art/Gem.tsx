import type { Colour, Letters } from "../api/types";
import { COLOURS, coloursOf, countOf, describe } from "../words";
import "./gems.css";

type Point = [x: number, y: number];

const ring = (corners: number, radius: (corner: number) => number, turn = 0, y = 50): Point[] =>
  Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + turn)) / corners;
    return [50 + radius(corner) * Math.sin(angle), y - radius(corner) * Math.cos(angle)];
  });

const outline = (path: string) => path.split(" ").map((p) => p.split(",").map(Number) as Point);

/** Each colour has a shape of its own, so that the game can be played without seeing colour. */
const OUTLINES: Record<Colour, Point[]> = {
  W: outline("24,10 76,10 98,39 50,97 2,39"),
  U: ring(12, () => 46, 0.5),
  G: outline("22,6 78,6 89,17 89,83 78,94 22,94 11,83 11,17"),
  R: outline("50,2 77,35 97,85 50,93 3,85 23,35"),
  K: ring(6, () => 49, 0.5),
  Y: ring(10, (corner) => (corner % 2 ? 27 : 51), 0, 54),
};
const HEARTS: Partial<Record<Colour, Point>> = { W: [50, 40], R: [50, 59], Y: [50, 54] };
const TABLE_SIZE = { W: 0.5, U: 0.54, G: 0.56, R: 0.48, K: 0.55, Y: 0 };

const spell = (points: Point[]) => points.map((p) => p.map((n) => n.toFixed(1))).join(" ");

/**
 * Draws a gem's facets: two triangles from each edge to the flat top, lit from the upper left. They
 * use `fill-opacity`, because `opacity` would make the browser composite each one separately.
 */
function Facets({ colour }: { colour: Colour }) {
  const edge = OUTLINES[colour];
  const [cx, cy] = HEARTS[colour] ?? [50, 50];
  const size = TABLE_SIZE[colour];
  const top = edge.map(([x, y]): Point => [cx + (x - cx) * size, cy + (y - cy) * size]);
  const facets = edge.flatMap((corner, i) => {
    const j = (i + 1) % edge.length;
    const [dx, dy] = [edge[j][0] - corner[0], edge[j][1] - corner[1]];
    const light = (0.8 * dx - 0.6 * dy) / Math.hypot(dx, dy);
    return [
      { points: [corner, edge[j], top[i]], light: light + 0.18 },
      { points: [edge[j], top[j], top[i]], light: 0.6 * light - 0.2 },
    ];
  });
  return (
    <>
      <polygon points={spell(edge)} fill="var(--mid)" stroke="var(--rim)" stroke-width="4" />
      {facets.map(({ points, light }) => (
        <polygon
          points={spell(points)}
          fill={light > 0 ? "var(--light)" : "var(--dark)"}
          fill-opacity={Math.min(1, Math.abs(light) * 0.9)}
        />
      ))}
      <polygon points={spell(top)} fill="url(#gleam)" />
    </>
  );
}

/** Defines each gem's shape once. Every gem on the page refers to these. */
export function GemShapes() {
  return (
    <svg class="definitions" aria-hidden="true">
      <linearGradient id="gleam" x2="1" y2="1">
        <stop stop-color="#fff" stop-opacity=".62" />
        <stop offset=".48" stop-color="#fff" stop-opacity=".2" />
        <stop offset=".5" stop-color="#fff" stop-opacity=".04" />
      </linearGradient>
      {COLOURS.map((colour) => (
        <symbol id={`gem-${colour}`} viewBox="-2 -2 104 104" stroke-linejoin="round">
          <Facets colour={colour} />
        </symbol>
      ))}
    </svg>
  );
}

export function GemIcon({ colour }: { colour: Colour }) {
  return (
    <svg class={`gem ${colour}`} aria-hidden="true">
      <use href={`#gem-${colour}`} />
    </svg>
  );
}

/** Draws a number on a gem's shape. */
export function Pip({ colour, count }: { colour: Colour; count: number }) {
  const y = (HEARTS[colour]?.[1] ?? 50) + (colour === "W" ? 28 : 23);
  return (
    <svg class={`pip ${colour}`} viewBox="-4 -4 108 108" aria-hidden="true">
      <polygon points={spell(OUTLINES[colour])} />
      <text x="50" y={y}>
        {count}
      </text>
    </svg>
  );
}

/** Draws tokens in a line of text: one by one if they are few, and as counts if they are many. */
export function GemRow({ letters }: { letters: Letters }) {
  const present = COLOURS.filter((colour) => letters.includes(colour));
  return (
    <span class="gem-row" role="img" aria-label={describe(letters)}>
      {letters.length <= 4
        ? coloursOf(letters).map((colour) => <GemIcon colour={colour} />)
        : present.map((colour) => <Pip colour={colour} count={countOf(colour, letters)} />)}
    </span>
  );
}

export function Chip({ colour }: { colour: Colour }) {
  return (
    <span class={`chip ${colour}`}>
      <GemIcon colour={colour} />
    </span>
  );
}

export function ChipStack({ colour, count }: { colour: Colour; count: number }) {
  return (
    <span class={`stack ${colour}`} aria-hidden="true">
      <span class="hollow">
        <GemIcon colour={colour} />
      </span>
      {Array.from({ length: count }, (_, height) => (
        <span class="layer" style={{ "--height": height, "--lean": ((height * 7) % 3) - 1 }}>
          <Chip colour={colour} />
        </span>
      ))}
    </span>
  );
}
