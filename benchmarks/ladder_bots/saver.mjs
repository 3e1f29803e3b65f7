// A bot for ladder_load.py that saves for a card, or plays at random on a share of its moves.
// Its arguments are that share, and optionally "crash" or "hang", which it then does now and then.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [share, fault] = process.argv.slice(2);
const MOVES_BEFORE_A_FAULT = 100;
const GEMS = [..."WUGRK"];

const table = readFileSync(new URL("../../src/splendor/rules/data/cards.csv", import.meta.url));
const cards = new Map(
  `${table}`
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","))
    .map(([id, , bonus, points, ...cost]) => [+id, { bonus, points: +points, cost }]),
);

/** Scores a hand by the card that gives the most for the gems that it still lacks. */
function prospects(view, change) {
  const me = view.players[view.seat];
  const held = { ...me.tokens };
  for (const id of me.cards) held[cards.get(id).bonus]++;
  for (const [gem, count] of change) held[gem] += count;
  const offered = [...view.market.flat(), ...me.reserved].filter(Boolean);
  const appeals = offered.map((id) => {
    const { points, cost } = cards.get(id);
    const lack = GEMS.reduce((sum, gem, n) => sum + Math.max(0, cost[n] - held[gem]), 0);
    return (2 + points) / (1 + Math.max(0, lack - held.Y)) ** 1.5;
  });
  return Math.max(...appeals) + 0.1 * appeals.reduce((sum, appeal) => sum + appeal, 0);
}

function score(view, move) {
  const [verb, what] = move.split(" ");
  if (verb === "buy") return 100 + cards.get(+what).points - move.length / 100;
  if (verb !== "take" && verb !== "return") return 0;
  const change = [...what].map((gem) => [gem, verb === "take" ? 1 : -1]);
  return prospects(view, change);
}

console.log("ready");
let moves = 0;
for await (const line of createInterface({ input: process.stdin })) {
  if (++moves > MOVES_BEFORE_A_FAULT && fault === "crash") throw new Error("This is on purpose.");
  if (moves > MOVES_BEFORE_A_FAULT && fault === "hang") continue;
  const { view, legal } = JSON.parse(line);
  const isCareless = Math.random() < share;
  const scores = legal.map((move) => (isCareless ? Math.random() : score(view, move)));
  console.log(legal[scores.indexOf(Math.max(...scores))]);
}
