"""Reasons that need no line: what a move does at once with the pieces of the expansions."""

from collections.abc import Iterator

from splendor.analysis.explanations.cities import nearer_city
from splendor.analysis.explanations.effects import Effects, lacks_only_tokens
from splendor.messages import Message
from splendor.rules import nouns
from splendor.rules.expansions.cities import cities_met
from splendor.rules.expansions.orient import Copy, TakeFree
from splendor.rules.expansions.posts import POSTS, Keep, TakeGem, TakePost
from splendor.rules.expansions.strongholds import (
    STRONGHOLDS_EACH,
    Decline,
    MoveStronghold,
    PlaceStronghold,
    RemoveStronghold,
    conquerable,
)
from splendor.rules.moves import Buy, Take
from splendor.rules.payments import can_buy
from splendor.rules.pieces import ALL_CARDS
from splendor.rules.position import open_cards


class ExpansionEffects(Effects):
    def merits(self) -> Iterator[Message]:
        """Yields the facts that can set the move apart from the others of its step."""
        before, after, move = self._before, self._after, self._move
        cities = self._view.cities
        if (met := cities_met(cities, after)) and not cities_met(cities, before):
            yield Message("reason.meets_city", city=nouns.city(met[0]))
        for post in self._posts_brought_within(0):
            yield Message("reason.completes_post", **self._words.post(post))
        if self._outcome.step == "conquest":
            name = self._words.card_after(move, conquerable(self._outcome)[0])
            yield self._words.about("reason.can_conquer", player=self._seat, card=name)
        match move:
            case PlaceStronghold(card) | MoveStronghold(_, card):
                if rivals := self._rivals_who_can_buy(card):
                    yield self._words.about("reason.blocks", player=rivals[0])
                if self._towers_on(card) == STRONGHOLDS_EACH and self._outcome.step != "conquest":
                    yield self._words.about("reason.all_three", player=self._seat)
            case RemoveStronghold(card) if can_buy(after, card):
                yield self._words.about("reason.opens_affordable", player=self._seat)

    def news(self) -> Iterator[Message]:
        """Yields all that the move does with the pieces of the expansions."""
        yield from self.merits()
        match self._move:
            case Buy(card) | TakeFree(card):
                yield from self._card_effect(card)
                yield from self._progress()
            case Copy():
                yield from self._progress()
            case Take() if self._outcome.step == "gem":
                yield Message("reason.third_gem")
            case TakePost(post):
                yield Message("reason.post_power", **self._words.post(post))
            case PlaceStronghold(card) | MoveStronghold(_, card):
                yield from self._fortifying(card)
            case RemoveStronghold(card) if not can_buy(self._after, card):
                yield Message("reason.opens")
                yield from self._distance(card)
            case Decline():
                yield self._words.about("reason.declines", player=self._seat)
        if self._outcome.step == "keep":
            yield self._words.about("reason.sees_two", player=self._seat)

    def _facts(self) -> Iterator[Message]:
        yield from self.news()
        match self._move:
            case TakeFree(card):
                yield from self._buying(card)
            case Copy():
                yield from self._buying(self._after.cards[-1])
            case TakeGem():
                yield from self._taking()
            case TakePost():
                yield from self._toward_the_goal()
            case Keep(card):
                yield from self._distance(card) if card > 0 else ()
                yield self._words.about("reason.new_aim", player=self._seat)
            case _:
                yield from super()._facts()

    def _card_effect(self, card: int) -> Iterator[Message]:
        face = ALL_CARDS[card]
        if face.effect in ("copy_take1", "take2"):
            levels = (ALL_CARDS[other].level for other in open_cards(self._view))
            if face.level - 1 in levels:
                yield Message("reason.brings_free_card", level=face.level - 1)
        match face.effect:
            case "gold":
                yield Message("reason.gold_card")
            case "copy" | "copy_take1":
                yield self._words.about("reason.copy_card", player=self._seat)
            case "double" if face.bonus is not None:
                yield Message("reason.double_card", gem=nouns.gem(face.bonus))
            case "discard" if face.discard is not None:
                yield Message("reason.discard_card", gem=nouns.gem(face.discard))

    def _progress(self) -> Iterator[Message]:
        """Yields the nearest city if it comes closer, and a post that is one card away."""
        if near := nearer_city(self._view.cities, self._after, than=self._before):
            yield self._words.about(
                "reason.near_city", player=self._seat, lack=near.lack, city=nouns.city(near.city)
            )
        for post in self._posts_brought_within(1)[:1]:
            yield self._words.about("reason.near_post", player=self._seat, **self._words.post(post))

    def _posts_brought_within(self, cards: int) -> list[int]:
        """Returns the posts that the move brings closer, so that they lack just so many cards."""
        posts = POSTS if "posts" in self._view.rules.expansions else {}
        return [
            post
            for post, needs in posts.items()
            if post not in self._before.posts and self._lacks_if_fewer([needs]) == [cards]
        ]

    def _towers_on(self, card: int) -> int:
        return sum(each.towers for each in self._outcome.strongholds if each.card == card)

    def _fortifying(self, card: int) -> Iterator[Message]:
        if self._towers_on(card) == STRONGHOLDS_EACH - 1:
            yield Message("reason.two_strongholds")
        elif self._towers_on(card) == 1 and not self._rivals_who_can_buy(card):
            yield self._words.about("reason.closes", player=self._seat)
        if self._outcome.step != "conquest":
            yield from self._distance(card)

    def _distance(self, card: int) -> Iterator[Message]:
        if can_buy(self._after, card) or lacks_only_tokens(self._after, card):
            yield self._distance_to(card)
