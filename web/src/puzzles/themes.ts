import type { Theme } from "../api/types";

export const THEMES: Record<Theme, { name: string; text: string }> = {
  noble: { name: "Noble", text: "A visit brings the last points" },
  block: { name: "Block", text: "Take the card that your opponent can pay for" },
  reserve: { name: "Reserve", text: "It starts with a reserve" },
  patience: { name: "Patience", text: "Take gems, though you could buy" },
  discount: { name: "Discount", text: "One card's bonus pays for the next" },
  tiebreak: { name: "Tie-break", text: "Level on points, with fewer cards" },
  "last token": { name: "Last token", text: "Solo, with no turn to spare" },
};
