import type { SoloResults } from "../api/types";
import { useFetched } from "../api/useFetched";
import { capital, counted } from "../words";
import "../ui/scores.css";

export function statsText({ played, won, fewest_turns, other_played, other_won }: SoloResults) {
  const parts = [
    played && `won ${won} of ${counted(played, "first attempt")}`,
    fewest_turns && `best in ${fewest_turns} turns`,
    other_played && `won ${other_won} of ${other_played} retried or assisted`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function SoloStats() {
  const results = useFetched<SoloResults[]>("/results").value ?? [];
  if (!results.length) return null;
  return (
    <table class="scores panel">
      <caption class="label">Solo results</caption>
      <thead>
        <tr>
          <th>Level</th>
          <th>First attempts won</th>
          <th>Fewest turns</th>
          <th>Retried or assisted</th>
        </tr>
      </thead>
      <tbody>
        {results.map((row) => (
          <tr>
            <th scope="row">
              {capital(row.level)}, {row.goal}
            </th>
            <td>
              {row.won} of {row.played}
            </td>
            <td>{row.fewest_turns ?? "–"}</td>
            <td>
              {row.other_won} of {row.other_played}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
