import type { Finding, Insights, Move } from "../api/types";
import { formatMessage } from "../messages";
import { signed } from "../review/chances";
import { MoveSign } from "../review/marks";
import { Part } from "../ui/page";

/** Splits a move's canonical spelling, such as "reserve deck2", into what `MoveSign` draws. */
function partsOf(move: string) {
  const [verb, what = ""] = move.split(" ");
  const id = Number(what.replace("deck", "-")) || null;
  const [card, noble] = verb === "noble" ? [null, id] : [id, null];
  return { verb, card, noble, tokens: id ? "" : what } as Move;
}

export function Findings({ findings, games }: Insights) {
  const title = formatMessage(
    { defaultMessage: "What {games, number} games have in common" },
    { games },
  );
  return (
    <Part title={title}>
      {findings.length ? (
        <ol class="findings">
          {findings.map((finding) => (
            <Weakness key={finding.id} {...finding} />
          ))}
        </ol>
      ) : (
        <p>These games support no weakness. More games can show smaller ones.</p>
      )}
    </Part>
  );
}

function Weakness({ id, text, positions }: Finding) {
  const exercises = positions.filter(({ is_fault }) => is_fault).length;
  return (
    <li class="rows tight">
      <p>{text}</p>
      {exercises > 0 && (
        <a href={`/practice?finding=${encodeURIComponent(id)}`} class="button">
          {formatMessage(
            {
              defaultMessage: "Practise {exercises, plural, one {# position} other {# positions}}",
            },
            { exercises },
          )}
        </a>
      )}
      {positions.length > 0 && (
        <details>
          <summary>The costliest positions</summary>
          <ul class="examples">
            {positions.map(({ game, step, turn, move, best, loss }) => (
              <li>
                <a href={`/t/${game}/replay?review&at=${step}`}>
                  {formatMessage({ defaultMessage: "Turn {turn}" }, { turn })}
                </a>
                <b>{signed(-loss)}</b>
                <span>
                  <span class="quiet">You:</span> <MoveSign move={partsOf(move)} />
                </span>
                <span>
                  <span class="quiet">Master:</span> <MoveSign move={partsOf(best)} />
                </span>
              </li>
            ))}
          </ul>
        </details>
      )}
    </li>
  );
}
