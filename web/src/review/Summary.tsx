import type { Decision, LogEntry, Seat, SeatReport } from "../api/types";
import { counted } from "../words";
import { signed } from "./chances";
import { LineSign, MarkSign, MoveSign } from "./marks";
import { type Player, nameOf } from "./players";

interface Props {
  /** Of everyone who played, by seat. */
  reports: SeatReport[];
  decisions: Decision[];
  log: LogEntry[];
  seats: Seat[];
  focus: Player;
  onFocus: (player: Player) => void;
  onStep: (at: number) => void;
  onRetry: (at: number) => void;
}

/** How well everyone played, and for one of them what mattered. */
export function Summary({ decisions, log, seats, onStep, onRetry, ...scores }: Props) {
  const { focus, reports } = scores;
  const report = reports.find((report) => report === focus);
  const { moments = [], slipped = null, story } = report ?? {};
  const firstFault = report?.oversights.at(0);
  const part = partText(focus, seats[focus.seat], log);
  return (
    <section class="summary panel" aria-label="Summary">
      <Accuracies log={log} {...scores} />
      {part && <p class="quiet part">{part}</p>}
      {moments.length > 0 && (
        <div>
          <h2 class="label name">Key moments{reports.length > 1 && ` · ${nameOf(focus, log)}`}</h2>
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
      {firstFault !== undefined && (
        <button class="button" onClick={() => onRetry(firstFault)}>
          Learn from the mistakes
        </button>
      )}
    </section>
  );
}

/** For a seat that changed hands: how much of it was this player's. */
function partText(player: Player, { left_by }: Seat, log: LogEntry[]) {
  const { seat, name, steps } = player;
  const count = log.filter((entry) => entry.seat === seat).length;
  const left = name === left_by;
  if (steps.length === count && !left) return "";
  const made = `${nameOf(player, log)} made ${steps.length} of this seat’s ${counted(count, "move")}`;
  return left ? `${made}, then left the game and so lost it.` : `${made}.`;
}

function Accuracies(props: Pick<Props, "reports" | "log" | "focus" | "onFocus">) {
  const { reports, log, focus, onFocus } = props;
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
        {reports.map((report) => (
          <tr onClick={() => onFocus(report)}>
            <th scope="row">
              <button aria-pressed={report === focus}>
                <LineSign seat={report.seat} />
                <span class="name">{nameOf(report, log)}</span>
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
