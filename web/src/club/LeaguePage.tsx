import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { about } from "../api/about";
import { NOT_FOUND, post, remove } from "../api/client";
import type { League, Me } from "../api/types";
import { useFetched } from "../api/useFetched";
import { usePolled } from "../api/usePolled";
import { useRequest } from "../api/useRequest";
import { usePreference } from "../preferences";
import { NameField } from "../setup/SeatsForm";
import { termsText } from "../time";
import { ClubBar } from "../ui/ClubBar";
import { CopyField } from "../ui/CopyField";
import { Confirm } from "../ui/Dialog";
import { Loading } from "../ui/Notice";
import { Part } from "../ui/Part";
import { showError } from "../ui/Toasts";
import { Trouble } from "../ui/Trouble";
import { useTitle } from "../ui/useTitle";
import { counted, listed } from "../words";
import { type Act, entrantName } from "./league";
import { LeagueTable } from "./LeagueTable";
import { SYSTEMS } from "./NewLeague";
import { Round } from "./Round";
import "./club.css";

const POLL_MS = 2000;

export function LeaguePage({ id }: { id: string }) {
  const { value: league, failure, set } = usePolled<League>(`/leagues/${id}`, POLL_MS);
  const { send } = useRequest();
  useTitle(league?.name);
  if (!league) return <Loading failure={failure} />;
  const act: Act = (action, body) =>
    send(() => post<League>(`/leagues/${id}/${action}`, body), set, showError);
  const rounds = league.rounds.map((_, round) => (
    <Round key={round} league={league} round={round} act={act} />
  ));
  return (
    <>
      <ClubBar />
      <main class="page rows">
        <h1 class="name">{league.name}</h1>
        <p class="quiet">
          {SYSTEMS[league.system]} · to {league.target} points · {termsText(league)}
          {league.organiser && (
            <>
              {" "}
              · run by <bdi>{league.organiser}</bdi>
            </>
          )}
        </p>
        <p role="status">{stageText(league)}</p>
        <div class="club">
          <div class="rows">
            {league.status === "open" ? <Entry league={league} act={act} /> : rounds.at(-1)}
            <LeagueTable league={league} act={act} />
          </div>
          <div class="rows">
            {rounds.slice(0, -1).reverse()}
            {league.is_organiser && <DeleteLeague id={id} />}
          </div>
        </div>
        <Trouble floating failure={failure} />
      </main>
    </>
  );
}

function stageText(league: League) {
  const { status, rounds, round_count, standings } = league;
  if (status === "open") return `${counted(league.players, "player")} so far.`;
  if (status === "playing") return `Round ${rounds.length} of ${round_count}.`;
  const best = standings.filter((row) => row.place === 1);
  const names = listed(best.map((row) => entrantName(league, row.entrant)));
  return `The league is over. ${names} ${best.length > 1 ? "share first place" : "won"}.`;
}

function Entry({ league, act }: { league: League; act: Act }) {
  const me = useFetched<Me>("/me").value;
  const own = me?.player?.name;
  const [name, setName] = usePreference("name", "");
  const [starting, setStarting] = useState(false);
  return (
    <Part title="Joining">
      {!league.entrants.some((one) => one.is_me) && (
        <form
          class="inline"
          onSubmit={(event) => (event.preventDefault(), act("join", { name: own ?? name }))}
        >
          {!own && <NameField label="Your name" value={name} onInput={setName} required />}
          <button class="button primary">Join</button>
          {own && <span class="quiet name">as {own}</span>}
        </form>
      )}
      <CopyField label="Link to the league" text={`${about.share.url}/leagues/${league.id}`} />
      {about.share.reach !== "computer" && (
        <img
          class="league-qr"
          src={`/api/leagues/${league.id}/qr.svg`}
          alt="The link as a QR code"
        />
      )}
      <p class="quiet small">
        Anyone with this link can join, until {league.is_organiser ? "you start" : "the start of"}{" "}
        the league. {about.share.reach === "computer" && "It works only on this computer."}
      </p>
      {me && !me.has_recovery_key && (league.is_organiser || own) && (
        <p class="quiet small">
          Your place belongs to this browser. <a href="/me">A recovery key</a> keeps it if you lose
          that.
        </p>
      )}
      {league.is_organiser && (
        <button class="button" disabled={league.players < 2} onClick={() => setStarting(true)}>
          Start the league
        </button>
      )}
      {starting && (
        <Confirm
          title="Start the league?"
          action="Start"
          onClose={() => setStarting(false)}
          onConfirm={() => act("start")}
        >
          <p>
            {league.players} players play {counted(league.round_count, "round")}, and nobody else
            can join. Each round begins when the one before is decided.
          </p>
        </Confirm>
      )}
    </Part>
  );
}

function DeleteLeague({ id }: { id: string }) {
  const { route } = useLocation();
  const [asking, setAsking] = useState(false);
  const { send } = useRequest();
  const leave = () => route("/club");
  const confirm = () =>
    send(
      () => remove(`/leagues/${id}`),
      leave,
      (error) => (error.status === NOT_FOUND ? leave() : showError(error)),
    );
  return (
    <>
      <button class="button plain" onClick={() => setAsking(true)}>
        Delete the league
      </button>
      {asking && (
        <Confirm
          title="Delete the league?"
          action="Delete for everyone"
          onClose={() => setAsking(false)}
          onConfirm={confirm}
        >
          <p>Its rounds and its table go for good. The games and their ratings stay.</p>
        </Confirm>
      )}
    </>
  );
}
