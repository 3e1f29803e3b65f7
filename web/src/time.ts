/** Clocks and spans of time in words. */

import type { Terms, TimeControl } from "./api/types";
import { counted } from "./words";

const [MINUTE, HOUR, DAY] = [60, 60 * 60, 24 * 60 * 60];
const whole = (seconds: number, unit: number) => Math.floor(seconds / unit);

/** As on a clock's face. It never shows more than there is. */
export function clockText(seconds: number) {
  if (seconds >= DAY) return `${whole(seconds, DAY)}d ${whole(seconds % DAY, HOUR)}h`;
  if (seconds >= HOUR) return `${whole(seconds, HOUR)}h ${whole(seconds % HOUR, MINUTE)}m`;
  if (seconds < 10) return `0:0${(whole(seconds, 0.1) / 10).toFixed(1)}`;
  return `${whole(seconds, MINUTE)}:${`${whole(seconds % MINUTE, 1)}`.padStart(2, "0")}`;
}

export function controlText({ seconds, increment, days }: TimeControl) {
  if (days) return `${counted(days, "day")} a turn`;
  const base = seconds % MINUTE ? `${seconds} s` : `${seconds / MINUTE} min`;
  return increment ? `${base} + ${increment} s` : base;
}

export const termsText = ({ clock, rated }: Terms) =>
  [clock && controlText(clock), rated && "rated"].filter(Boolean).join(" · ");

/** From here down, a clock warns. */
export const lowTime = ({ seconds, days }: TimeControl) =>
  days ? 6 * HOUR : Math.min(MINUTE, Math.max(10, seconds / 10));

export const dateText = (seconds: number) =>
  new Date(1000 * seconds).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
