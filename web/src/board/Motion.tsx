import { Component, type ComponentChildren, render } from "preact";
import { cardOf } from "../api/about";
import type { Colour, View } from "../api/types";
import { CardFace } from "../art/CardFace";
import { Chip } from "../art/Gem";
import { NobleTile } from "../art/NobleTile";
import { COLOURS, total } from "../words";
import { playSound } from "./sound";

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
    const grew = (key: "cards" | "reserved" | "nobles") =>
      now.players.some((player, seat) => player[key].length > old.players[seat][key].length);
    playSound(grew("nobles") ? "noble" : grew("cards") || grew("reserved") ? "card" : "chips");
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const to = measure();
    moveTokens(old, now, to);
    moveCards(old, now, from, to);
  }

  render() {
    return this.props.children;
  }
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
  now.players.forEach((player, seat) => {
    const was = old.players[seat];
    for (const card of player.cards.slice(was.cards.length)) {
      const start = from.get(`card-${card}`) ?? from.get(`reserve-${seat}`);
      fly(
        <CardFace id={card} />,
        start,
        to.get(`bonus-${seat}-${cardOf(card).bonus}`),
        0,
        from.get(`card-${card}`) ?? size,
      );
    }
    for (const card of player.reserved.slice(was.reserved.length)) {
      const start =
        from.get(`card-${card}`) ?? from.get(`deck-${card < 0 ? -card : cardOf(card).level}`);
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
  for (const card of now.market.flat()) {
    if (card === null || old.market.flat().includes(card)) continue;
    const [deck, slot] = [to.get(`deck-${cardOf(card).level}`), to.get(`card-${card}`)];
    if (!deck || !slot) continue;
    const dealt = { translate: `${deck.x - slot.x}px`, rotate: "y 90deg", zIndex: 5 };
    arrive(card, [dealt, { ...dealt, offset: 0.3 }, { zIndex: 5 }]);
  }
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
