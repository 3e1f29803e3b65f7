/** Draws the picture on a card: mines for level 1, trade routes for 2 and cities for 3. */

const MOTIFS = [
  [
    // Level 1 shows a mine's headframe, a hut among pines, or a lit shaft in the rock.
    "M30 76 41 43h6l11 33h-4l-3-9H37l-3 9zm8-12h12l-2-7h-8zm3-10h6l-3-9zM44 33a7 7 0 1 0 .1 0zm0 2.5a4.5 4.5 0 1 1-.1 0zM49 38l27 28-1 1-27-28zM66 76V66l8-6 8 6v10z",
    "M44 76V64l11-9 11 9v12zm16-16v-7h3v9zM14 76l7-13h-4l6-10h-3l5-11 5 11h-3l6 10h-4l7 13zM72 76l5-9h-3l4-7h-2l4-9 4 9h-2l4 7h-3l5 9z",
    "M8 76l14-15 8-2 10-14 12-4 10 9 7 3 9 13 14 10z",
  ],
  [
    // Level 2 shows a merchant ship, a bridge with a tower, or a lighthouse and a boat.
    "M22 65l10 3h34l5-5h9l-8 13H31zM49 68V33h1.5v35zM40 40h20q-4 7 0 13H40q-4-7 0-13zm-2 15h24q-3 6 0 11H38q-3-6 0-11zM50 33l9 2-9 2zM34 44v21l-13-2zM66 44l11 17H66z",
    "M0 60h60V42l-2-1 9-10 9 10-2 1v18h26v16h-6a9 11 0 0 0-18 0H58a10 12 0 0 0-20 0h-6a10 12 0 0 0-20 0H0z",
    "M56 76l6-8 3-1 3-23h-2v-2h2v-5l4-4 4 4v5h2v2h-2l3 23 5 2 8 7zM14 71h26l-5 5H18zm12-1V48l12 22zm-2 0H15l9-16z",
  ],
  [
    // Level 3 shows a dome and a bell tower, a palace, or spires over gabled houses.
    "M6 76V64l7-5 7 5v-4h8v-6h2q0-15 14-18v-4l2-4 2 4v4q14 3 14 18h2v8h6V38l5-9 5 9v26h12v12z",
    "M8 76V50l-2-1 7-13 7 13-2 1v8h16V47h3q1-9 12-13l1-7 1 7q11 4 12 13h3v11h16v-8l-2-1 7-13 7 13-2 1v26z",
    "M2 76V63l7-7 7 7v-4l7-8 7 8v5h4V46l6-19 6 19v8l5-6 5 6v-8l6-19 6 19v19h3v-5l7-7 7 7v4l6-6 6 6v12z",
  ],
];

const WINDOWS = [
  ["M72 68h4v5h-4z", "M49 66h4v4h-4zm9 0h4v10h-4z", "M44 76V66a6 7 0 0 1 12 0v10z"],
  ["M37 70h2v2h-2zm9 0h2v2h-2zm9 0h2v2h-2z", "M65 46h4v7h-4z", "M70 38h4v4h-4z"],
  [
    "M36 57h3v6h-3zm10 0h3v6h-3zm10 0h3v6h-3zm21-15h2v6h-2zM11 66h3v4h-3z",
    "M46 76v-9a4 5 0 0 1 8 0v9zM41 51h3v5h-3zm7.5 0h3v5h-3zm7.5 0h3v5h-3zM11.5 54h3v5h-3zm74 0h3v5h-3z",
    "M51 57a3 3 0 1 0 .1 0zM39 49h2v7h-2zm22 0h2v7h-2zM21 62h4v4h-4zm55 2h4v4h-4z",
  ],
];

/** The Orient's cards show a camel by a palm, a junk, and a pagoda, each with its lights. */
const ORIENT = [
  [
    "M24 76l1-14q-2-5 4-7 5-11 11-2 5-8 9 2 5 3 6-5l1-4 7 2 1 3-5 0q0 11-9 13l1 12h-2l-3-11-1 11h-2l-1-11H31l1 11h-2l-2-10-2 10zM76 76q3-15 0-28-6 1-9 7 0-7 6-9-5-2-10 1 4-7 12-4-1-4-5-6 7 0 8 6 7-5 13 2-6-2-10 1 7 3 6 10-3-7-8-8 4 14 1 28z",
    "M36 55h9v6h-9z",
  ],
  [
    "M18 62l14 6h36l4-7h12l-9 15H29zM49 68V31h1.5v37zM44 35l14-4q9 16 8 34H42zM27 47l9-5q4 10 4 23H29zM70 46l6-1q4 6 4 14H69z",
    "M73 64h5v3h-5zM44 43l18-3v1l-18 3zm-1 8 21-2v1l-21 2zm0 7h22v1H43z",
  ],
  [
    "M32 76V66q-7 0-11-5 9 1 15-4v-3q-6 0-9-5 8 1 13-4v-3q-5 0-8-4 11 0 17-8v-6h2v6q6 8 17 8-3 4-8 4v3q5 5 13 4-3 5-9 5v3q6 5 15 4-4 5-11 5v10zM2 76v-7l-2-1 9-6 9 6-2 1v7zm82 0v-7l-2-1 9-6 9 6-2 1v7z",
    "M46 76v-8h8v8zm1-23h6v4h-6zm1-12h4v4h-4z",
  ],
];

/** Returns a line of hills that is always the same for one seed. */
function ridge(seed: number, base: number, height: number, step: number) {
  let path = "M0 140";
  for (let x = 0, i = 0; x < 100 + step; x += step, i++) {
    const chance = Math.abs(Math.sin(seed * 12.9898 + i * 78.233) * 43758.5453) % 1;
    path += `L${x} ${(base - height * (0.5 * chance + 0.5 * ((i + seed) % 2))).toFixed(1)}`;
  }
  return `${path}V140z`;
}

export function Scene({ id, level, orient }: { id: number; level: number; orient?: boolean }) {
  const [motif, windows] = orient
    ? ORIENT[level - 1]
    : [MOTIFS[level - 1][id % 3], WINDOWS[level - 1][id % 3]];
  return (
    <svg class="scene" viewBox="0 0 100 100" preserveAspectRatio="xMidYMax slice" aria-hidden>
      <g transform={id % 2 ? "translate(100 8) scale(-1 1)" : "translate(0 8)"}>
        <circle cx={30 + ((id * 17) % 40)} cy="46" r="24" fill="#fff" opacity=".18" />
        <circle cx={30 + ((id * 17) % 40)} cy="46" r="15" fill="#fffbe8" opacity=".6" />
        <path d={ridge(id, 66, [34, 14, 18][level - 1], 17)} fill="var(--land)" opacity=".28" />
        <path d={ridge(id + 5, 75, [22, 7, 12][level - 1], 13)} fill="var(--land)" opacity=".4" />
        <path d={motif} fill="var(--land)" />
        <path d={windows} fill="#ffe29a" />
        <path d="M0 75.5h100V140H0z" fill="var(--land)" />
        {level === 2 && (
          <path d="M8 79h18m10 2h26m8-2h20M20 84h14m32 1h16" stroke="var(--sky)" opacity=".6" />
        )}
      </g>
    </svg>
  );
}
