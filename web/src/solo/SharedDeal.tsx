import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { about } from "../api/about";
import type { SharedDeal, SoloDeal } from "../api/types";
import { useFetched } from "../api/useFetched";
import { useOpenTable } from "../setup/useOpenTable";
import { CopyField } from "../ui/CopyField";
import { Loading } from "../ui/Notice";
import { TopBar } from "../ui/TopBar";
import { useTitle } from "../ui/useTitle";
import { soloText, takesText } from "../words";
import { DealNote } from "./DealNote";
import "./solo.css";

/** Where a deal's link leads. Only the button deals, so a look costs no first attempt. */
export function DealPage({ code }: { code: string }) {
  useTitle("A shared deal");
  const { value: deal, error } = useFetched<SharedDeal>(`/deals/${code}`);
  const { open, busy } = useOpenTable();
  if (!deal) return <Loading error={error} />;
  return (
    <>
      <TopBar />
      <main class="page narrow panel rows">
        <h1>A shared deal</h1>
        <b>{soloText(deal.rules) + takesText(deal.rules)}</b>
        <DealNote deal={deal} />
        {deal.seen && <p>You have met this deal before, so it counts as a retry.</p>}
        <button class="button primary large" disabled={busy} onClick={() => open(`/deals/${code}`)}>
          Play this deal
        </button>
      </main>
    </>
  );
}

export function ShareDeal({ deal: { code } }: { deal: SoloDeal }) {
  const linked = about.share.reach !== "computer";
  return (
    <section class="rows tight">
      <h2 class="label">Challenge a friend to this deal</h2>
      {code && (
        <CopyField
          label={linked ? "Link to the deal" : "Code of the deal"}
          text={linked ? `${about.share.url}/deal/${code}` : code}
        />
      )}
      <p class="small quiet">
        {code
          ? "It holds the whole deal. In any copy of this program, paste it under Play solo."
          : "Its code spells out the decks, so you get it when the game is over."}
      </p>
    </section>
  );
}

export function EnterCode() {
  const { route } = useLocation();
  const [text, setText] = useState("");
  const code = text.replace(/.*\/deal\//, "").replace(/[^a-z0-9]/gi, "");
  function open(event: Event) {
    event.preventDefault();
    if (code) route(`/deal/${code}`);
  }
  return (
    <details>
      <summary class="quiet">Play a friend’s deal</summary>
      <form class="inline deal-code" onSubmit={open}>
        <input
          aria-label="Code or link of a deal"
          placeholder="Paste its code or link"
          autocomplete="off"
          maxLength={600}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button class="button" disabled={!code}>
          Open
        </button>
      </form>
    </details>
  );
}
