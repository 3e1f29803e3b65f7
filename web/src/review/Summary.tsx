import type { Decision, LogEntry, SeatReport } from "../api/types";
import { signed } from "./chances";
import { LineSign, MarkSign, MoveSign, isFault } from "./marks";

interface Props {
  reports: SeatReport[];
  decisions: Decision[];
  log: LogEntry[];
  names: string[];
  focus: number;
  onFocus: (seat: number) => void;
  onStep: (at: number) => void;
  onRetry: (at: number) => void;
}

/** How well everyone played, and for one of them what mattered. */
export function Summary({ decisions, log, onStep, onRetry, ...scores }: Props) {
  const { focus, names, reports } = scores;
  const { moments, slipped, story } = reports[focus];
  const firstFault = decisions.findIndex((d) => d.seat === focus && isFault(d));
  return (
    <section class="summary panel" aria-label="Summary">
      <Accuracies {...scores} />
      {moments.length > 0 && (
        <div>
          <h2 class="label name">Key moments{names.length > 1 && ` · ${names[focus]}`}</h2>
          <ol class="moments">
            {moments.map((step) => (
              <li>
                <button onClick={() => onStep(step)}>
                  <MarkSign mark={decisions[step].mark} />
                  <span>Turn {decisions[step].turn}</span>
                  <MoveSign move={log[step]} />
                  <b title="Points of winning chance">{signed(-decisions[step].loss)}</b>
                </button>
              </li>
            ))}
          </ol>
        </div>
      )}
      {slipped !== null && (
        <button class="slip" onClick={() => onStep(slipped)}>
          {story}
        </button>
      )}
      {firstFault >= 0 && (
        <button class="button" onClick={() => onRetry(firstFault)}>
          Learn from the mistakes
        </button>
      )}
    </section>
  );
}

function Accuracies(props: Pick<Props, "reports" | "names" | "focus" | "onFocus">) {
  const { reports, names, focus, onFocus } = props;
  return (
    <table class="accuracies">
      <thead>
        <tr>
          <th>Player</th>
          <th>Accuracy</th>
          {(["inaccuracy", "mistake", "blunder"] as const).map((mark) => (
            <th>
              <MarkSign mark={mark} />
            </th>
          ))}
          <th title="Points of winning chance that the drawn cards gave or took">Luck</th>
        </tr>
      </thead>
      <tbody>
        {reports.map((report, seat) => (
          <tr onClick={() => onFocus(seat)}>
            <th scope="row">
              <button aria-pressed={seat === focus}>
                <LineSign seat={seat} />
                <span class="name">{names[seat]}</span>
              </button>
            </th>
            <td class="accuracy">
              {report.accuracy === null ? "–" : `${Math.round(report.accuracy)}%`}
            </td>
            <td>{report.inaccuracies}</td>
            <td>{report.mistakes}</td>
            <td>{report.blunders}</td>
            <td>{signed(report.luck)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
