import type { components } from "../api/schema";
import "./import-notes.css";

export type ImportNote = components["schemas"]["ImportNote"];

/** Lists each line of a typed record that was skipped, kept as a remark or interpreted. */
export function ImportNotes({ notes }: { notes: ImportNote[] }) {
  return (
    <section class="import-notes" aria-label="Lines that were skipped or interpreted" tabIndex={0}>
      <ol>
        {notes.map((note, place) => (
          <li key={place}>
            <span class="quiet">Line {note.line}</span>
            <div>
              <code>{note.text}</code>
              <p>{outcome(note)}</p>
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

function outcome({ kind, reading }: ImportNote) {
  if (kind === "skipped") return "Skipped.";
  if (kind === "remark") return "Kept as a remark, which sets no rule.";
  if (!reading) return "Read as part of the line before.";
  return (
    <>
      Read as <code>{reading}</code>
    </>
  );
}
