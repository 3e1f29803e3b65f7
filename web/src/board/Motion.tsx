import { Component, type ComponentChildren, render } from "preact";
import { deckOf, faceUp } from "../api/about";
import type { Colour, View } from "../api/types";
import { CardFace } from "../art/CardFace";
import { Chip } from "../art/Gem";
import { NobleTile } from "../art/NobleTile";
import { PostSign } from "../art/PostTile";
import { Stronghold } from "../art/Stronghold";
import { COLOURS, total } from "../words";
import { playSound } from "./sound";
import { gemOf } from "./Tableau";

const FLIGHT_MS = 520;
const STAGGER_MS = 70;
/** A jump of more steps than this is not animated. */
const MOST_STEPS = 3;

interface Props {
  view: View;
  steps: number;
  children: ComponentChildren;
}
type Places = Map<string, DOMRect>;

/** Animates the pieces that moved, by comparing each position with the one before. */
export class Motion extends Component<Props> {
  getSnapshotBeforeUpdate(before: Props): Places | null {
    const advance = this.props.steps - before.steps;
    return advance > 0 && advance <= MOST_STEPS ? measure() : null;
  }

  componentDidUpdate(before: Props, _: unknown, from: Places | null) {
    if (!from) return;
    const [old, now] = [before.view, this.props.view];
    playSound(soundOf(old, now));
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const to = measure();
    moveTokens(old, now, to);
    moveCards(old, now, from, to);
    moveStrongholds(old, now, from, to);
  }

  render() {
    return this.props.children;
  }
}

const added = <T,>(before: T[] = [], after: T[] = []) =>
  after.filter((item) => !before.includes(item));

/** Lists each stronghold on the table as its seat, its card and its place on that card. */
const towersOf = ({ strongholds = [] }: View) =>
  strongholds.flatMap(({ seat, card, count }) =>
    Array.from({ length: count }, (_, place) => `${seat} ${card} ${place}`),
  );

function soundOf(old: View, now: View) {
  const gained = (key: "cards" | "nobles" | "posts") =>
    now.players.some((player, seat) => added(old.players[seat][key], player[key]).length);
  const grew = (key: "reserved" | "copies") =>
    now.players.some(
      (player, seat) => (player[key]?.length ?? 0) > (old.players[seat][key]?.length ?? 0),
    );
  if (gained("nobles") || gained("posts")) return "noble";
  if (gained("cards") || grew("reserved") || grew("copies") || now.offered) return "card";
  return `${towersOf(old)}` === `${towersOf(now)}` ? "chips" : "stronghold";
}

function measure(): Places {
  const places: Places = new Map();
  for (const element of document.querySelectorAll<HTMLElement>(
    "[data-spot], [data-card], [data-noble]",
  )) {
    const { spot, card, noble } = element.dataset;
    places.set(spot ?? (card ? `card-${card}` : `noble-${noble}`), element.getBoundingClientRect());
  }
  return places;
}

function moveTokens(old: View, now: View, at: Places) {
  let sent = 0;
  const send = (colour: Colour, count: number, from: string, to: string) => {
    for (let i = 0; i < count; i++) {
      fly(
        <Chip colour={colour} />,
        at.get(from),
        at.get(to),
        STAGGER_MS * sent++,
        at.get("bank-W"),
      );
    }
  };
  for (const colour of COLOURS) {
    const inPlay = (view: View) =>
      view.bank[colour] + total(view.players.map((p) => p.tokens[colour]));
    const boxed = inPlay(old) - inPlay(now);
    const bank = `bank-${colour}`;
    if (boxed) {
      send(colour, boxed, old.bank[colour] ? bank : `token-0-${colour}`, "box");
      continue;
    }
    now.players.forEach((player, seat) => {
      const gained = player.tokens[colour] - old.players[seat].tokens[colour];
      send(colour, gained, bank, `token-${seat}-${colour}`);
      send(colour, -gained, `token-${seat}-${colour}`, bank);
    });
  }
}

function moveCards(old: View, now: View, from: Places, to: Places) {
  const size = from.get("deck-1");
  const pileOf = (view: View, seat: number, card: number) => {
    const gem = gemOf(view.players[seat], card);
    return to.get(gem ? `bonus-${seat}-${gem}` : `extras-${seat}`);
  };
  now.players.forEach((player, seat) => {
    const was = old.players[seat];
    for (const card of added(was.cards, player.cards)) {
      const start = from.get(`card-${card}`) ?? from.get(`reserve-${seat}`);
      fly(
        <CardFace id={card} />,
        start,
        pileOf(now, seat, card),
        0,
        from.get(`card-${card}`) ?? size,
      );
    }
    for (const card of added(player.cards, was.cards)) {
      const pile = pileOf(old, seat, card);
      const away = pile && size && new DOMRect(pile.x, -size.height, size.width, size.height);
      fly(<CardFace id={card} />, pile, away, 0, size);
    }
    for (const post of added(was.posts, player.posts)) {
      const [start, end] = [to.get(`post-${post}`), to.get(`extras-${seat}`)];
      fly(<PostSign id={post} />, start, end, FLIGHT_MS / 2, end && square(end.height));
    }
    for (const card of player.reserved.slice(was.reserved.length)) {
      const start = from.get(`card-${card}`) ?? from.get(`deck-${deckOf(card)}`);
      fly(<CardFace id={card} />, start, to.get(`card-${card}`) ?? to.get(`reserve-${seat}`));
      arrive(card, [{ opacity: 0 }, { opacity: 0, offset: 0.85 }, {}]);
    }
    for (const noble of player.nobles.slice(was.nobles.length)) {
      fly(
        <NobleTile id={noble} />,
        from.get(`noble-${noble}`),
        to.get(`nobles-${seat}`),
        FLIGHT_MS,
      );
    }
  });
  for (const card of added(faceUp(old), faceUp(now))) {
    const [deck, slot] = [to.get(`deck-${deckOf(card)}`), to.get(`card-${card}`)];
    if (!deck || !slot) continue;
    const dealt = { translate: `${deck.x - slot.x}px`, rotate: "y 90deg", zIndex: 5 };
    arrive(card, [dealt, { ...dealt, offset: 0.3 }, { zIndex: 5 }]);
  }
}

const square = (side: number) => new DOMRect(0, 0, side, side);

function moveStrongholds(old: View, now: View, from: Places, to: Places) {
  const parsed = (towers: string[]) => towers.map((tower) => tower.split(" ").map(Number));
  const lifted = parsed(added(towersOf(now), towersOf(old)));
  const size = square((to.get("bank-W")?.height ?? 0) / 2);
  const send = (seat: number, start?: DOMRect, end?: DOMRect) =>
    fly(<Stronghold seat={seat} />, start, end, 0, size);
  for (const [seat, card] of parsed(added(towersOf(old), towersOf(now)))) {
    const moved = lifted.findIndex(([owner]) => owner === seat);
    const source = moved < 0 ? `stock-${seat}` : `towers-${lifted.splice(moved, 1)[0][1]}`;
    send(seat, from.get(source), to.get(`towers-${card}`));
    document
      .querySelector(`[data-spot=towers-${card}] > :last-child`)
      ?.animate([{ opacity: 0 }, { opacity: 0, offset: 0.85 }, {}], FLIGHT_MS);
  }
  for (const [seat, card] of lifted)
    send(seat, from.get(`towers-${card}`), to.get(`stock-${seat}`));
}

function arrive(card: number, frames: Keyframe[]) {
  document
    .querySelector(`[data-card="${card}"]`)
    ?.parentElement?.animate(frames, { duration: FLIGHT_MS * 1.2, easing: "ease-out" });
}

/** Draws a piece of the given size above the page, and moves it from one centre to another. */
function fly(piece: ComponentChildren, from?: DOMRect, to?: DOMRect, delay = 0, size = from) {
  if (!from || !to || !size) return;
  const ghost = document.body.appendChild(document.createElement("div"));
  ghost.className = "ghost";
  ghost.style.cssText = `width:${size.width}px;height:${size.height}px;font-size:${size.width * 0.8}px`;
  render(piece, ghost);
  const at = (place: DOMRect) =>
    `${place.x + (place.width - size.width) / 2}px ${place.y + (place.height - size.height) / 2}px`;
  const scale = (place: DOMRect) => Math.max(0.3, Math.min(1, place.height / size.height));
  const frames = [
    { translate: at(from), scale: scale(from) },
    { opacity: 1, offset: 0.9 },
    { translate: at(to), scale: scale(to), opacity: 0 },
  ];
  const flight = ghost.animate(frames, {
    duration: FLIGHT_MS,
    delay,
    easing: "ease-in-out",
    fill: "both",
  });
  flight.onfinish = flight.oncancel = () => ghost.remove();
}
