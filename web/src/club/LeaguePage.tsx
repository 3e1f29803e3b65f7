import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { about } from "../api/about";
import { NOT_FOUND, post, remove } from "../api/client";
import { useGet, useMutation } from "../api/queries";
import type { League } from "../api/types";
import { facts, formatMessage, listed } from "../messages";
import { usePreference } from "../preferences";
import { rulesIn, rulesText } from "../rules/rules";
import { NameField } from "../setup/SeatsForm";
import { termsText } from "../time";
import { CopyField } from "../ui/controls";
import { Confirm } from "../ui/Dialog";
import { Loading, Trouble } from "../ui/Notice";
import { Part, useTitle } from "../ui/page";
import { showError } from "../ui/Toasts";
import { ClubBar } from "../ui/TopBar";
import { type Act, LeagueTable, entrantName } from "./LeagueTable";
import { SYSTEMS } from "./NewLeague";
import { Round } from "./Round";
import "./club.css";

const POLL_MS = 2000;

export function LeaguePage({ id }: { id: string }) {
  const {
    value: league,
    failure,
    set,
  } = useGet("/api/leagues/{id}", { path: { id } }, { pollMs: POLL_MS });
  const { send } = useMutation();
  useTitle(league?.name);
  if (!league) return <Loading failure={failure} />;
  const act: Act = (request) => send(request, set, showError);
  const rounds = league.rounds.map((_, round) => (
    <Round key={round} league={league} round={round} act={act} />
  ));
  return (
    <>
      <ClubBar />
      <main class="page rows">
        <h1 class="name">{league.name}</h1>
        <p class="quiet">
          {facts(SYSTEMS[league.system], rulesText(rulesIn(league)), termsText(league))}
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
  if (status === "open")
    return formatMessage(
      { defaultMessage: "{count, plural, one {# player} other {# players}} so far." },
      { count: league.players },
    );
  if (status === "playing")
    return formatMessage(
      { defaultMessage: "Round {round} of {count}." },
      { round: rounds.length, count: round_count },
    );
  const best = standings.filter((row) => row.place === 1);
  const names = listed(best.map((row) => entrantName(league, row.entrant)));
  return formatMessage(
    {
      defaultMessage:
        "The league is over. {count, plural, one {{names} won.} other {{names} share first place.}}",
    },
    { names, count: best.length },
  );
}

function Entry({ league, act }: { league: League; act: Act }) {
  const me = useGet("/api/me").value;
  const own = me?.player?.name;
  const [name, setName] = usePreference("name", "");
  const [starting, setStarting] = useState(false);
  const path = { id: league.id };
  const join = () => post("/api/leagues/{id}/join", { path, body: { name: own ?? name } });
  return (
    <Part title="Joining">
      {!league.entrants.some((one) => one.is_me) && (
        <form class="inline" onSubmit={(event) => (event.preventDefault(), act(join))}>
          {!own && <NameField label="Your name" value={name} onInput={setName} required />}
          <button class="button primary">Join</button>
          {own && (
            <span class="quiet name">
              {formatMessage({ defaultMessage: "as {name}" }, { name: own })}
            </span>
          )}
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
        {league.is_organiser
          ? "Anyone with this link can join, until you start the league."
          : "Anyone with this link can join, until the start of the league."}{" "}
        {about.share.reach === "computer" && "It works only on this computer."}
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
          onConfirm={() => act(() => post("/api/leagues/{id}/start", { path }))}
        >
          <p>
            {formatMessage(
              {
                defaultMessage:
                  "{players, plural, one {# player plays} other {# players play}} {rounds, plural, one {# round} other {# rounds}}, and nobody else can join. Each round begins when the one before is decided.",
              },
              { players: league.players, rounds: league.round_count },
            )}
          </p>
        </Confirm>
      )}
    </Part>
  );
}

function DeleteLeague({ id }: { id: string }) {
  const { route } = useLocation();
  const [asking, setAsking] = useState(false);
  const { send } = useMutation();
  const leave = () => route("/club");
  const confirm = () =>
    send(
      () => remove("/api/leagues/{id}", { path: { id } }),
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
