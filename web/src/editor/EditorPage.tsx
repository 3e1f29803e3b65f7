import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { Draft, Drafted } from "../api/types";
import { useLoader } from "../api/useLoader";
import { GemRow } from "../art/Gem";
import { pathTo } from "../records/links";
import { OpenRecord } from "../records/OpenRecord";
import { SaveRecord } from "../records/SaveRecord";
import { Confirm } from "../ui/Dialog";
import { Tool, TopBar } from "../ui/TopBar";
import { Trouble } from "../ui/Trouble";
import { useTitle } from "../ui/useTitle";
import { lettersOf } from "../words";
import { BLANK, stillToPick, useDraft } from "./draft";
import { PlayerForm } from "./PlayerForm";
import { RulesForm } from "./RulesForm";
import { TableForm } from "./TableForm";
import "./editor.css";

const SETTLE_MS = 150;

interface Validation extends Partial<Drafted> {
  draft?: Draft;
}

export function EditorPage() {
  useTitle("Position editor");
  const { route } = useLocation();
  const [draft, setDraft] = useDraft();
  const edit = (part: Partial<Draft>) => setDraft({ ...draft, ...part });
  const [dialog, setDialog] = useState<"keep" | "clear">();
  const close = () => setDialog(undefined);
  const lacking = stillToPick(draft);
  const { validation, failure } = useValidation(draft, !lacking);
  const record = validation.draft === draft ? validation.record : undefined;

  return (
    <>
      <TopBar status={<h1 class="editor-title">Position editor</h1>}>
        <Tool icon="trash" text="Clear" onClick={() => setDialog("clear")} />
        <OpenRecord />
      </TopBar>
      <main class="editor">
        <RulesForm draft={draft} edit={edit} />
        <TableForm draft={draft} edit={edit} />
        <div class="editor-players">
          {draft.players.map((_, seat) => (
            <PlayerForm draft={draft} seat={seat} edit={edit} />
          ))}
        </div>
        <div class="editor-foot panel">
          <div class="editor-word" role="status">
            {lacking ? (
              <span class="quiet">Still to pick: {lacking}.</span>
            ) : failure?.retry ? (
              <Trouble failure={failure} />
            ) : failure ? (
              <span class="refusal">{failure.message}</span>
            ) : validation.draft !== draft || !validation.bank ? (
              <span class="quiet">Checking…</span>
            ) : (
              <>
                This position looks possible. The bank holds{" "}
                {lettersOf(validation.bank) ? (
                  <GemRow letters={lettersOf(validation.bank)} />
                ) : (
                  "nothing"
                )}
              </>
            )}
          </div>
          <button class="button" disabled={!record} onClick={() => setDialog("keep")}>
            Save or share
          </button>
          <button
            class="button primary"
            disabled={!record}
            onClick={() => record && route(pathTo(record))}
          >
            Analyse
          </button>
        </div>
      </main>
      {dialog === "keep" && record && <SaveRecord record={record} at={0} onClose={close} />}
      {dialog === "clear" && (
        <Confirm
          title="Start over?"
          action="Clear"
          onConfirm={() => setDraft(BLANK)}
          onClose={close}
        >
          <p>Everything entered here is removed.</p>
        </Confirm>
      )}
    </>
  );
}

/** The server's word on the latest draft that it has seen. */
function useValidation(draft: Draft, complete: boolean) {
  const [validation, setValidation] = useState<Validation>({});
  const { load, drop, failure } = useLoader();
  useEffect(() => {
    if (!complete) return drop();
    const check = () =>
      load(
        () => post<Drafted>("/analysis/position", draft),
        (answer) => setValidation({ draft, ...answer }),
      );
    const timer = setTimeout(check, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [draft, complete, load, drop]);
  return { validation, failure };
}
