import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { about } from "../api/about";
import type { SharedDeal, SoloDeal } from "../api/types";
import { useFetched } from "../api/useFetched";
import { useOpenTable } from "../setup/useOpenTable";
import { CopyField } from "../ui/CopyField";
import { Loading, Wait } from "../ui/Notice";
import { TopBar } from "../ui/TopBar";
import { useTitle } from "../ui/useTitle";
import { dayText, soloText, houseText } from "../words";
import { codeIn } from "./codeIn";
import { DealNote } from "./DealNote";
import "./solo.css";

/** What playing the deal would count as, and the button that does so. */
function termsOf({ day, table, seen }: SharedDeal) {
  const daily = day && `This is the daily deal of ${dayText(day)}`;
  if (daily && table) return { text: `${daily}, and your game on it is unfinished.` };
  if (table) {
    const text =
      "Your first game on this deal is unfinished. If you start over, both games count as retries, and neither as a first attempt.";
    return { text, action: "Start over" };
  }
  const counts = seen
    ? "You have met it before, so it counts as a retry."
    : daily && "It counts as your daily, and for your streak.";
  return { text: daily ? `${daily}. ${counts}` : counts, action: "Play this deal" };
}

/** Where a deal's link leads. Only the button deals, so a look costs no first attempt. */
export function DealPage({ code }: { code: string }) {
  useTitle("A shared deal");
  const path = `/deals/${codeIn(code) || code}`; // A link may have caught its sentence's full stop.
  const { value: deal, ...loading } = useFetched<SharedDeal>(path);
  const { open, busy, wait } = useOpenTable();
  if (!deal) return <Loading {...loading} />;
  const { text, action } = termsOf(deal);
  return (
    <>
      <TopBar />
      <main class="page narrow panel rows">
        <h1>A shared deal</h1>
        <b>{soloText(deal.rules) + houseText(deal.rules)}</b>
        <DealNote deal={deal} />
        {text && <p>{text}</p>}
        {deal.table && (
          <a href={`/t/${deal.table}`} class="button primary large">
            Carry on
          </a>
        )}
        {action && (
          <button
            class={deal.table ? "button" : "button primary large"}
            disabled={busy}
            onClick={() => open(path)}
          >
            {action}
          </button>
        )}
        {wait && <Wait>{wait}</Wait>}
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
  const [refused, setRefused] = useState<string>();
  function open(event: Event) {
    event.preventDefault();
    const code = codeIn(text);
    if (code) route(`/deal/${code}`);
    else setRefused(text);
  }
  return (
    <details>
      <summary class="quiet">Play a friend’s deal</summary>
      <form class="inline deal-code" onSubmit={open}>
        <input
          aria-label="Code or link of a deal"
          placeholder="Paste its code or link"
          autocomplete="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button class="button" disabled={!text}>
          Open
        </button>
      </form>
      {refused === text && (
        <p class="refusal small deal-code" role="alert">
          There is no deal code in that. A code is one long word of letters and digits.
        </p>
      )}
    </details>
  );
}
