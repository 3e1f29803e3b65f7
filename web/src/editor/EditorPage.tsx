import { useEffect, useState } from "preact/hooks";
import { Keep } from "../analysis/Keep";
import { pathTo } from "../analysis/links";
import { OpenFile } from "../analysis/OpenFile";
import { post } from "../api/client";
import type { Colour } from "../api/types";
import { useRequest } from "../api/useRequest";
import { GemRow } from "../art/Gem";
import { navigate, useTitle } from "../router";
import { Confirm } from "../ui/Dialog";
import { Tool, TopBar } from "../ui/TopBar";
import { counted, lettersOf, listed } from "../words";
import { BLANK, type Draft, UNSET, noblesLacking, useDraft } from "./draft";
import { PlayerForm } from "./PlayerForm";
import { RulesForm } from "./RulesForm";
import { TableForm } from "./TableForm";
import "./editor.css";

const SETTLE_MS = 150;

interface Verdict {
  draft?: Draft;
  record?: string;
  bank?: Record<Colour, number>;
  fault?: string;
}

export function EditorPage() {
  useTitle("Position editor");
  const [draft, setDraft] = useDraft();
  const edit = (part: Partial<Draft>) => setDraft({ ...draft, ...part });
  const [dialog, setDialog] = useState<"keep" | "clear">();
  const close = () => setDialog(undefined);
  const lacking = stillToPick(draft);
  const verdict = useVerdict(draft, !lacking);
  const record = verdict.draft === draft ? verdict.record : undefined;

  return (
    <>
      <TopBar status={<h1 class="editor-title">Position editor</h1>}>
        <Tool icon="trash" text="Clear" onClick={() => setDialog("clear")} />
        <OpenFile />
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
          <p role="status">
            {lacking ? (
              <span class="quiet">Still to pick: {lacking}.</span>
            ) : verdict.bank ? (
              <>
                This position is possible. The bank holds{" "}
                {lettersOf(verdict.bank) ? <GemRow letters={lettersOf(verdict.bank)} /> : "nothing"}
              </>
            ) : (
              <span class="refusal">{verdict.fault}</span>
            )}
          </p>
          <button class="button" disabled={!record} onClick={() => setDialog("keep")}>
            Save or share
          </button>
          <button
            class="button primary"
            disabled={!record}
            onClick={() => record && navigate(pathTo(record))}
          >
            Analyse
          </button>
        </div>
      </main>
      {dialog === "keep" && record && <Keep record={record} at={0} onClose={close} />}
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

function stillToPick(draft: Draft) {
  const card = draft.market.flat().filter((id) => id === UNSET).length;
  const counts = Object.entries({ card, noble: noblesLacking(draft) });
  return listed(counts.filter(([, count]) => count > 0).map(([noun, n]) => counted(n, noun)));
}

/** The server's word on the latest draft that it has seen. */
function useVerdict(draft: Draft, complete: boolean) {
  const [verdict, setVerdict] = useState<Verdict>({});
  const { send } = useRequest();
  useEffect(() => {
    if (!complete) return;
    const check = () =>
      send(
        () => post<Verdict>("/analysis/position", draft),
        (answer) => setVerdict({ draft, ...answer }),
        (error) => setVerdict({ draft, fault: error.message }),
      );
    const timer = setTimeout(check, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [draft, complete, send]);
  return verdict;
}
