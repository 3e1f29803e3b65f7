import type { ComponentChildren } from "preact";
import { percent } from "../words";
import "./plots.css";

export interface Point {
  value: number;
  /** The label names the point and gives its value. */
  label: string;
  href?: string;
  hollow?: boolean;
}

interface LineProps {
  title: string;
  points: Point[];
  low: number;
  high: number;
  /** These values are drawn in place of the line through the points. */
  trend?: number[];
}

/** Plots values in order, each as a dot that may be a link. */
export function LinePlot({ title, points, low, high, trend }: LineProps) {
  const x = (place: number) => (100 * (place + 0.5)) / points.length;
  const y = (value: number) => (100 * (high - value)) / (high - low);
  const line = trend ?? points.map(({ value }) => value);
  return (
    <div class="line-plot" role="group" aria-label={title}>
      <div class="plot-scale" aria-hidden="true">
        {[high, (high + low) / 2, low].map((mark) => (
          <span>{mark}</span>
        ))}
      </div>
      <div class="plot-field">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <line x2="100" y1="50" y2="50" />
          <polyline points={line.map((value, place) => `${x(place)},${y(value)}`).join(" ")} />
        </svg>
        {points.map(({ value, label, href, hollow }, place) => (
          <a
            {...(href ? { href } : { role: "img" as const })}
            title={label}
            aria-label={label}
            class={hollow ? "plot-dot hollow" : "plot-dot"}
            style={{ left: `${x(place)}%`, top: `${y(value)}%` }}
          />
        ))}
      </div>
    </div>
  );
}

export interface Bar {
  name: ComponentChildren;
  /** This is the bar's share of the full width. */
  share: number;
  figure: string;
}

export function BarPlot({ title, bars }: { title: string; bars: Bar[] }) {
  return (
    <ul class="bar-plot" aria-label={title}>
      {bars.map(({ name, share, figure }) => (
        <li>
          <span>{name}</span>
          <span class="quiet small">{figure}</span>
          <span class="plot-bar">
            <i style={{ width: percent(share) }} />
          </span>
        </li>
      ))}
    </ul>
  );
}
