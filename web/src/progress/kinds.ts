import type { MistakeKind } from "../api/types";

export const KINDS: Record<MistakeKind, string> = {
  win: "A win was missed",
  threat: "An opponent's last card was left to them",
  noble: "A noble came later, or went to another",
  contested: "A card was left to an opponent",
  pile: "Gems were left that an opponent needed",
  tempo: "A card came later than it could",
  return: "Tokens had to go back",
  haste: "A card was taken too early",
  delay: "An opponent scored sooner than they had to",
  plan: "The wrong card was aimed at",
  unclear: "No one clear cause",
};
