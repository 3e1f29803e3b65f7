import { useState } from "preact/hooks";
import type { Me, Table } from "../api/types";
import { useFetched } from "../api/useFetched";
import { Icon } from "../art/Icon";
import { nameAt } from "../board/names";
import { usePreference } from "../preferences";
import { NameField } from "../setup/SeatsForm";
import { termsText } from "../time";
import { Confirm } from "../ui/Dialog";
import { TopBar } from "../ui/TopBar";
import { useTitle } from "../ui/useTitle";
import { counted, declinedText, listed, houseText } from "../words";
import { SeatBotDialog } from "./SeatBotDialog";
import { hasSay, isAway, isOffered, isOnLoan, mayUseBot } from "./seating";
import { Invitation } from "./Share";
import { useLeave } from "./useLeave";
import type { Act } from "./useLiveTable";

interface Props {
  table: Table;
  act: Act;
}

export function Lobby({ table, act }: Props) {
  useTitle("Waiting for players");
  const leave = useLeave(table.id);
  const { seats, rules } = table;
  const seated = seats.some((seat) => seat.held);
  const offered = seats.some(isOffered);
  const lent = seats.findIndex(isOnLoan);
  const waiting = `Waiting for ${counted(seats.filter((seat) => seat.open).length, "more player")}`;
  return (
    <>
      <TopBar />
      <main class="page narrow panel rows">
        <h1>{offered ? "A rematch is offered" : seated ? waiting : "You are invited to play"}</h1>
        <p class="quiet">
          Splendor to {rules.target} points
          {houseText(rules)}. The game {table.log.length ? "goes on" : "starts"} when every seat is
          taken.
        </p>
        {table.clock && <p>{termsText(table)}</p>}
        {table.declined_by.length > 0 && (
          <p class="refusal" role="status">
            {declinedText(table.declined_by)}
          </p>
        )}
        {table.freed && (
          <p class="refusal" role="status">
            Your seat was freed while you were away. You can sit down again.
          </p>
        )}
        {lent >= 0 && (
          <>
            <p class="refusal" role="status">
              A bot was given your seat while you were away.
            </p>
            <button class="button primary" onClick={() => act(`seats/${lent}/return`)}>
              Take it back
            </button>
          </>
        )}
        {!seated && <SitDown table={table} act={act} />}
        {offered && (
          <div class="buttons spread">
            <button class="button primary" onClick={() => act("join")}>
              Join the rematch
            </button>
            <button class="button" onClick={leave}>
              Decline
            </button>
          </div>
        )}
        <ol class="lobby-seats" aria-label="Seats, in turn order">
          {seats.map((_, place) => (
            <LobbySeat table={table} act={act} place={place} />
          ))}
        </ol>
        {(seated || table.host) && !offered && (
          <>
            <Invitation table={table} />
            <WayOut table={table} />
          </>
        )}
      </main>
    </>
  );
}

function SitDown({ table, act }: Props) {
  const player = useFetched<Me>("/me").value?.player;
  const own = table.rated ? player?.name : undefined;
  const [name, setName] = usePreference("name", "");
  function sit(event: Event) {
    event.preventDefault();
    act("sit", { name: own ?? name });
  }
  return (
    <form class="inline" onSubmit={sit}>
      <NameField
        label="Your name"
        value={own ?? name}
        onInput={setName}
        readOnly={!!own}
        autofocus
        required
      />
      <button class="button primary">Sit down</button>
    </form>
  );
}

function LobbySeat({ table, act, place }: Props & { place: number }) {
  const [dialog, setDialog] = useState<"bot" | "free">();
  const close = () => setDialog(undefined);
  const seat = table.seats[place];
  const name = seat.open ? "Open seat" : nameAt(table.seats, place);
  const away = isAway(seat);
  const isPlayed = table.log.length > 0 && !seat.invited;
  return (
    <li class={seat.open ? "open" : ""}>
      <span class="quiet">{place + 1}</span>
      {seat.bot && <Icon name="bot" />}
      <b class="name">{name}</b>
      {seat.mine && name !== "You" && <span class="badge bright">you</span>}
      {seat.invited ? (
        <span class="badge">invited</span>
      ) : (
        away && <span class="badge away">away</span>
      )}
      {mayUseBot(table, seat) && seat.open && (
        <button class="button" onClick={() => setDialog("bot")}>
          Use a bot
        </button>
      )}
      {hasSay(table) && away && (!isPlayed || mayUseBot(table, seat)) && (
        // Once there are moves, a seat that was played can only go to a bot.
        <button class="button" onClick={() => setDialog(isPlayed ? "bot" : "free")}>
          {isPlayed ? "Use a bot" : "Free the seat"}
        </button>
      )}
      {dialog === "bot" && <SeatBotDialog table={table} seat={place} act={act} onClose={close} />}
      {dialog === "free" && (
        <Confirm
          title={`Free ${name}’s seat?`}
          action="Free the seat"
          onClose={close}
          onConfirm={() => act(`seats/${place}/free`)}
        >
          <p>Anyone with the link can then take it. {name} can sit again while a seat is open.</p>
        </Confirm>
      )}
    </li>
  );
}

/** The host's leaving cancels a table with no moves for all, so it asks if others are there. */
function WayOut({ table }: { table: Table }) {
  const [asking, setAsking] = useState(false);
  const leave = useLeave(table.id);
  const cancels = table.host && !table.log.length;
  const guests = table.seats
    .filter((seat) => !seat.open && !seat.held && (!seat.bot || seat.left_by))
    .map((seat) => seat.left_by ?? seat.name);
  return (
    <>
      <button class="button" onClick={() => (cancels && guests.length ? setAsking(true) : leave())}>
        {cancels ? "Cancel the table" : "Leave the table"}
      </button>
      {asking && (
        <Confirm
          title="Cancel the table?"
          action="Cancel for everyone"
          cancel="Keep the table"
          onClose={() => setAsking(false)}
          onConfirm={leave}
        >
          <p>It is deleted for {listed(["you", ...guests])}, and its link stops working.</p>
        </Confirm>
      )}
    </>
  );
}
