import type { HouseResults, SoloResults } from "../api/types";
import { capital, counted, goalText } from "../words";
import { isStandard } from "./useResults";
import "../ui/scores.css";
import "./solo.css";

export function statsText({ played, won, fewest_turns, other_played, other_won }: SoloResults) {
  const parts = [
    played && `won ${won} of ${counted(played, "first attempt")}`,
    fewest_turns && `best in ${fewest_turns} turns`,
    other_played && `won ${other_won} of ${other_played} retried or assisted`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function SoloStats({ results }: { results: HouseResults[] }) {
  return (
    <>
      <Tally caption="Solo results" results={results.filter(isStandard)} />
      <Tally caption="Solo with house rules" results={results.filter((row) => !isStandard(row))} />
    </>
  );
}

function rulesText(row: HouseResults) {
  if (isStandard(row)) return row.goal;
  return goalText(row.goal, row.target) + (row.takes === "three" ? "" : ", up to three gems");
}

function Tally({ caption, results }: { caption: string; results: HouseResults[] }) {
  if (!results.length) return null;
  return (
    <table class="scores tally panel">
      <caption class="label">{caption}</caption>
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
              {capital(row.level)}, {rulesText(row)}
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
