"""Telling a game in words: what each move did, and who won. Only public facts are told."""

from collections.abc import Iterable

from splendor.display.text import UNNAMED
from splendor.messages import Message, Param, all_of, paragraph
from splendor.rules import facts, nouns
from splendor.rules.expansions.cities import cities_met
from splendor.rules.game import Game
from splendor.rules.handovers import departure
from splendor.rules.pieces import DECKS, ONE, ORIENT_DECKS, Deck, deck_of
from splendor.rules.variant import BONUS_GOAL

_CAUSES = {"resignation": "resigned", "timeout": "timeout", "forfeit": "forfeited"}


def describe(
    happened: Iterable[facts.Fact], player: str | None, ids: bool = False
) -> list[Message]:
    """Returns a sentence for each thing that the player did in a move.

    A `player` of None is the reader, as in "You took 2 rubies." `ids` numbers cards and nobles.
    """
    told = filter(None, (_told(fact, ids) for fact in happened))
    if player is None:
        return [Message(f"log.you_{name}", **params) for name, params in told]
    return [Message(f"log.{name}", player=player, **params) for name, params in told]


def _told(fact: facts.Fact, ids: bool) -> tuple[str, dict[str, Param]] | None:
    """Returns the name of a fact's sentence and its parameters, or None if it is not told."""
    card_phrase = nouns.numbered_card if ids else nouns.card
    match fact:
        case facts.Took(tokens):
            return "took", {"tokens": nouns.tokens(tokens)}
        case facts.Reserved(card, is_blind=True, got_gold=got_gold):
            return _from_deck("reserved_blind", deck_of(card), got_gold)
        case facts.Reserved(card, got_gold=got_gold):
            return "reserved_with_gold" if got_gold else "reserved", {"card": card_phrase(card)}
        case facts.Bought(card, paid, discarded, is_conquest):
            name = "conquered" if is_conquest else "bought"
            params = {"card": card_phrase(card), "tokens": nouns.tokens(paid)}
            if not discarded:
                return name, params
            name += "_with_tokens_and_cards" if any(paid) else "_with_cards"
            return name, params | {"cards": all_of(map(card_phrase, discarded))}
        case facts.Passed():
            return "passed", {}
        case facts.Returned(tokens):
            return "returned", {"tokens": nouns.tokens(tokens)}
        case facts.NobleCame(noble):
            return "noble_numbered" if ids else "noble", {"noble": noble}
        case facts.Boxed(colour):
            return "boxed", {"tokens": nouns.tokens(ONE[colour])}
        case facts.CityMet(city):
            return "city", {"city": nouns.city(city)}
        case facts.TookPost(post):
            return "post", {"post": nouns.post(post)}
        case facts.TookGem(gem, post):
            return "post_gem", {"tokens": nouns.tokens(ONE[gem]), "post": nouns.post(post)}
        case facts.Looked(deck, got_gold):
            return _from_deck("looked", DECKS[deck], got_gold)
        case facts.Kept(card):
            return _from_deck("kept", deck_of(card))
        case facts.Copied(_, gem):
            return "copied", {"gem": nouns.gem(gem)}
        case facts.TookFree(card):
            return "free", {"card": card_phrase(card)}
        case facts.PlacedStronghold(card, source):
            if source is None:
                return "placed", {"card": card_phrase(card)}
            return "moved", {"source": card_phrase(source), "card": card_phrase(card)}
        case facts.RemovedStronghold(card, owner):
            return "removed", {"card": card_phrase(card), "owner": owner}
        case facts.Declined():
            return "declined", {}
        case facts.Drew():
            return None


def _from_deck(name: str, deck: Deck, got_gold: bool = False) -> tuple[str, dict[str, Param]]:
    """Returns the sentence about cards that only the player saw. It names nothing but the deck."""
    name += "_orient" * (deck in ORIENT_DECKS) + "_with_gold" * got_gold
    return name, {"deck": deck.id, "level": deck.level}


def without_player(sentence: Message) -> str:
    """Returns the English that follows the name in a sentence of the log, as in "took 2 rubies"."""
    return str(sentence).removeprefix(f"{sentence.params.get('player', 'You')} ").removesuffix(".")


def verdict(game: Game, reader: int | None = None) -> Message:
    """Says who won a finished game, why, and who left it.

    `reader` is the seat that this is for. A reader who gave no name is addressed as "you".
    """
    names = game.names
    you = reader if reader is not None and names[reader] == UNNAMED else None
    you = None if you in game.bots else you
    if game.termination:
        sentences = [_terminated(game, names, you)]
    elif game.rules.solo:
        sentences = [_solo_result(game)]
    elif game.state.passes >= len(names):
        sentences = [Message("verdict.stuck"), _scored(game, names, you)]
    else:
        sentences = [_scored(game, names, you)]
    for seat in range(len(names)):
        if left := departure(game, seat):
            name = left.name
            prefix = "verdict.you_" if seat == reader and name == UNNAMED else "verdict."
            sentences.append(Message(prefix + left.cause, player=name))
    return paragraph(*sentences)


def _terminated(game: Game, names: list[str], you: int | None) -> Message:
    assert game.termination
    cause, seat = game.termination
    if seat is None:
        return Message("verdict.stopped", count=game.state.turn)
    code = f"verdict.you_{_CAUSES[cause]}" if seat == you else f"verdict.{_CAUSES[cause]}"
    if not game.winners:
        return Message(code, player=names[seat])
    code += "_and_you_win" if game.winners == (you,) else "_and_loses"
    return Message(code, player=names[seat], winners=all_of(names[won] for won in game.winners))


def _scored(game: Game, names: list[str], you: int | None) -> Message:
    state, winners = game.state, game.winners
    best = state.players[winners[0]]
    met = cities_met(state.cities, best)
    rivals = [p for p in state.players if not met or cities_met(state.cities, p)]
    prefix = "verdict.you_" if you in winners else "verdict."
    points, cards = nouns.points(best.points), len(best.cards)
    if len(winners) > 1:
        others = all_of(names[seat] for seat in winners if seat != you)
        return Message(prefix + "shared", winners=others, points=points, cards=nouns.cards(cards))
    winner = names[winners[0]]
    if tied := [len(p.cards) for p in rivals if p.points == best.points and p is not best]:
        # With the Orient, cards also come free and are given up, so "bought" would be untrue.
        code = prefix + ("tie_break_owned" if "orient" in game.rules.expansions else "tie_break")
        return Message(code, winner=winner, points=points, cards=cards, tied=all_of(tied))
    if met:
        code = prefix + ("won_city" if len(rivals) == 1 else "won_among_cities")
        cities = all_of(map(nouns.city, met))
        return Message(code, winner=winner, points=points, cities=cities)
    return Message(prefix + "won", winner=winner, points=points)


def _solo_result(game: Game) -> Message:
    rules, player = game.rules, game.state.player
    if game.winners:
        turns, points = nouns.turns(game.state.turn), nouns.points(player.points)
        return Message("verdict.solo_won", turns=turns, points=points)
    if rules.lacks_points(player):
        return Message("verdict.solo_out_of_tokens", points=player.points, target=rules.target)
    lack = sum(max(0, BONUS_GOAL - bonus) for bonus in player.bonuses)
    return Message("verdict.solo_out_of_actions", count=lack, goal=BONUS_GOAL)
