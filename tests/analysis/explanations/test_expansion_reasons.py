"""With expansions, each reason is read back from its sentence and held against the rules."""

import re
from collections import Counter
from itertools import accumulate, islice, pairwise
from random import Random

from expansion_games import eager_move, whole_game
from expansion_positions import ALL, owner, played, table

from splendor import ALL_CARDS, Game, parse_move
from splendor.analysis.explanations import Explainer
from splendor.analysis.lines import Line
from splendor.rules.expansions.cities import cards_lacking, cities_met
from splendor.rules.expansions.posts import POSTS
from splendor.rules.payments import can_buy, shortfall
from splendor.rules.pieces import CITIES, NOBLES, ORIENT_CARDS, lacking
from splendor.rules.position import face_up
from splendor.rules.turn import after


def reason_for(state, move, ids=True):
    explainer = Explainer(state.view(state.mover), ids=ids)
    return str(explainer.explain(Line(move, [], [], 0)).reason)


def lack_of(city, player):
    """Returns what a player lacks for a city, in the words of a reason."""
    counts = sum(cards_lacking(city, player)), max(0, CITIES[city].points - player.points)
    parts = zip(counts, ("card", "point"))
    return " and ".join(f"{n} {noun}{'s' * (n > 1)}" for n, noun in parts if n)


def may_buy(state, seat, card):
    is_closed = any(each.card == card and each.seat != seat for each in state.strongholds)
    return can_buy(state.players[seat], card) and not is_closed


def claims_on(state, move):
    """Maps the pattern of each claim about one move to the test of its truth."""
    seat, then = state.mover, state.play(move)
    old, new, card = state.player, then.players[seat], move.named_card
    named = {CITIES[city].name: city for city in state.cities}
    towers = sum(each.towers for each in then.strongholds if (each.card, each.seat) == (card, seat))
    in_sight = [other for other in (*face_up(state), *old.reserved) if other != card]

    def lacks(needs, player):
        return sum(lacking(needs, player.card_counts))

    def nears(post, cards):
        needs = POSTS[int(post)]
        return int(post) not in old.posts and lacks(needs, old) > lacks(needs, new) == cards

    def gave_up(gem):
        gone = [str(old.gem_of(other)) for other in old.cards if other not in new.cards]
        return gone == [str(["diamond", "sapphire", "emerald", "ruby", "onyx"].index(gem))] * 2

    return {
        r"(\d+) tokens? short of card (\d+)": lambda n, c: shortfall(new, int(c)) == int(n),
        r"enough for card (\d+)": lambda c: may_buy(then, seat, int(c)),
        r"has enough to buy it": lambda: may_buy(state, 1 - seat, card),
        r"takes you to (\d+)": lambda points: new.points == int(points) > old.points,
        r"of 15 points": lambda: not state.cities,
        r"makes (\d+) cards? in sight": lambda n: (
            int(n) == sum(any(lacking(old.price(c), new.price(c))) for c in in_sight)
        ),
        r"costs you no token": lambda: old.tokens == new.tokens and {*old.cards} < {*new.cards},
        r"(\d) cards? from a noble": lambda n: (
            int(n) in (lacks(NOBLES[noble].needs, new) for noble in state.nobles)
        ),
        r"meets the demands of (\w+)": lambda name: named[name] in cities_met(state.cities, new),
        r"leaves you ([^.]*) short of ([A-Z]\w+)": lambda lack, name: (
            lack == lack_of(named[name], new) != lack_of(named[name], old)
        ),
        r"completes the cards for trading post (\d)": lambda post: nears(post, 0),
        r"1 card from trading post (\d)": lambda post: nears(post, 1),
        r"adds a third gem": lambda: then.step == "gem" and 2 in old.posts,
        r"see two cards": lambda: len(then.offered) == 2,
        r"level (\d) card for free": lambda level: any(
            ALL_CARDS[free.card].level == int(level)
            for free in (then if then.step == "free" else _next(then)).legal_moves()
        ),
        r"pays as two gold": lambda: ALL_CARDS[card].effect == "gold",
        r"count as any gem": lambda: then.step == "copy",
        r"gives two \w+ bonuses": lambda: max(new.bonuses_of(card)) == 2,
        r"price is two (\w+) cards": gave_up,
        r"can conquer card (\d+) this turn": lambda c: f"buy {c}" in map(str, then.legal_moves()),
        r"the stronghold prevents it": lambda: (
            may_buy(state, 1 - seat, card) and not may_buy(then, 1 - seat, card)
        ),
        r"With all three strongholds": lambda: towers == 3,
        r"Two strongholds together": lambda: towers == 2,
        r"While the stronghold stands": lambda: towers == 1,
        r"opens card (\d+) to everyone": lambda c: all(e.card != int(c) for e in then.strongholds),
        r"again, and you have enough": lambda: may_buy(then, seat, card),
    }


def _next(state):
    return after(state, state.legal_moves()[0])


def games():
    """Yields games with all four expansions, and one that has nobles in place of cities."""
    yield from (whole_game(seed=seed) for seed in range(2))
    game, rng = Game(seed=1, expansions=["posts", "orient", "strongholds"]), Random(1)
    while not game.over:
        game.play(eager_move(game, rng))
    yield game


def test_what_a_move_is_said_to_do_at_once_is_true():
    rng, seen = Random(0), Counter()
    for game in games():
        for state, move, _ in game.steps():
            for each in {move, rng.choice(state.legal_moves())}:
                reason = reason_for(state, each).replace("that card", f"card {each.named_card}")
                for pattern, holds in claims_on(state, each).items():
                    for found in re.finditer(pattern, reason):
                        assert holds(*found.groups()), (str(each), reason)
                        seen[pattern] += 1
    assert set(claims_on(state, move)) - set(seen) == set()


def eager_line(state, first, rng):
    """Returns a line of random length, which may stop within a turn, and its positions."""
    game, unseen = Game.from_position(state, ["Ann", "Ben"]), state.view(state.mover).unseen()
    move = first
    for _ in range(rng.randrange(4, 16)):
        if move.verb == "pass" or any(move.named_card in cards for cards in unseen):
            break
        game.play(move)
        if game.over:
            break
        move = eager_move(game, rng)
    return list(game.history), list(accumulate(game.history, after, initial=state))


def claims_between(good, bad):
    """Maps the pattern of each claim about two lines, given as positions, to its test."""
    start, me = good[0], good[0].mover
    named = {CITIES[city].name: city for city in start.cities}

    def turn(when):
        words = ["this turn", "next turn", "in two turns", "in three turns", "in four turns"]
        return start.turn + 2 * (words.index(when) if when not in (None, "now") else 0)

    def at_end(line, when):
        """Fails if the line stops before the turn is over."""
        return next(s for s in line if s.over or s.turn > turn(when)).players[me]

    def gains(line, card):
        return [
            (before.mover, before.turn, before.step)
            for before, then in pairwise(line)
            if int(card) in {*then.players[before.mover].cards} - {*before.player.cards}
        ]

    def sooner(card, when, steps):
        [(seat, at, step)] = gains(good, card)
        is_late = all(other != me or later > at for other, later, _ in gains(bad, card))
        is_shown = bad[-1].over or bad[-1].turn > at or bad[-1].step in ("return", "noble", "post")
        return (seat, at) == (me, turn(when)) and step in steps and is_late and is_shown

    def rival_buys(card):
        return [seat for seat, _, step in gains(bad, card) if step != "free"] == [1 - me]

    def closes(card):
        towers = next(s for s in good if s.turn > start.turn).strongholds
        return any((each.card, each.seat) == (int(card), me) for each in towers)

    when = r"(now|this turn|next turn|in \w+ turns)"
    return {
        rf"(?:buying|buys) card (\d+) {when}": lambda *a: sooner(*a, ("action", "conquest")),
        rf"conquest of card (\d+) {when}": lambda *a: sooner(*a, ("conquest",)),
        r"probably buy card (\d+)": rival_buys,
        r"card (\d+); (?:this closes it|after this one, a stronghold)": closes,
        rf"trading post (\d) {when}": lambda post, at: (
            int(post) in {*at_end(good, at).posts} - {*at_end(bad, at).posts}
        ),
        rf"you (.*) short of ([A-Z]\w+) ?{when}?, against (.*) after": lambda a, name, at, b: (
            [a, b] == [lack_of(named[name], at_end(line, at)) for line in (good, bad)]
        ),
        rf"with (\d+) bonus\w* ?{when}?, against (\d+)": lambda a, at, b: (
            [int(a), int(b)] == [sum(at_end(line, at).bonuses) for line in (good, bad)]
        ),
        r"enough for card (\d+)": lambda card: can_buy(at_end(good, None), int(card)),
    }


def test_what_one_line_is_said_to_gain_over_another_is_true():
    rng, seen = Random(0), Counter()
    for game in games():
        for state, move, _ in islice(game.steps(), 20, None):
            if state.turn % 3 and move.named_card not in ORIENT_CARDS:
                continue
            if others := [m for m in state.legal_moves() if m != move and m.verb != "pass"]:
                (better, good), (worse, bad) = (
                    eager_line(state, first, rng) for first in (move, rng.choice(others))
                )
                advice = Explainer(state.view(state.mover), ids=True).advise(better, worse)
                if advice.code == "reason.better_was":
                    reason = str(advice.params["reason"])
                    reason = reason.replace("that card", f"card {move.named_card}")
                    for pattern, holds in claims_between(good, bad).items():
                        for found in re.finditer(pattern, reason):
                            assert holds(*found.groups()), (str(move), reason)
                            seen[pattern] += 1
    assert set(claims_between(good, bad)) - set(seen) == set()


def test_each_move_of_a_step_has_a_description_of_its_own():
    for state, _, _ in whole_game().steps():
        if state.step != "action" or state.turn % 10 == 0:
            explainer, moves = Explainer(state.view(state.mover), ids=True), state.legal_moves()
            assert len({str(explainer.describe(move)) for move in moves}) == len(moves)


def test_a_purchase_names_the_cards_that_it_gives_up():
    game = table("orient", owner(gems="UU"))
    explained = Explainer(game.view(0)).explain(Line(parse_move("buy 111"), [], [], 0))
    assert str(explained.description) == (
        "Buy the 3-point Orient onyx card, giving up two level 1 sapphire cards."
    )
    assert str(explained.reason).startswith("Its price is two sapphire cards and no token.")


def test_a_free_card_is_not_said_to_be_bought():
    view = table("orient", owner("GGGR", "UUUUUU", reserved=[116])).view(0)
    better = [*map(parse_move, ["buy 116", "free 41"])]
    worse = [parse_move("take WRK")]
    reason = Explainer(view, ids=True).advise(better, worse).params["reason"]
    assert str(reason) == "It also brings card 41 for free."


def test_fifteen_points_are_no_threat_with_cities():
    lines = [parse_move("reserve 43")], [*map(parse_move, ["take WUG", "buy 43"])]
    for points, kind in (13, "contested"), (15, "threat"):
        view = table("cities", owner(), owner("RRRRR", points=points)).view(0)
        assert Explainer(view).kind_of_mistake(*lines) == kind
    assert "meet the demands of Krakow with that card" in str(Explainer(view).advise(*lines))


def test_a_copy_is_explained_by_the_city_that_it_meets():
    game = played(table(ALL, owner("WWWRR", "GGKKKK", points=13), owner()), "buy 91")
    lines = (game.state.play(f"copy {gem}") for gem in "GK")
    assert [bool(cities_met(state.cities, state.player)) for state in lines] == [True, False]
    assert reason_for(game.state, parse_move("copy G")).startswith(
        "It meets the demands of Amboise"
    )
    assert "demands" not in reason_for(game.state, parse_move("copy K"))
