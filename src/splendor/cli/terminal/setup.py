"""Sets up a new game from the options, or from the answers to a few questions."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typer

from splendor import Game
from splendor.bots import NAMES
from splendor.bots.ladder import NET, distinct
from splendor.bots.specs import parse_built_in
from splendor.cli.inputs import BadInput, as_bad_input
from splendor.cli.terminal.saving import latest_unfinished
from splendor.cli.terminal.screen import Screen
from splendor.display.text import UNNAMED
from splendor.rules.deal import shuffle_deal
from splendor.rules.game import BotSeat
from splendor.rules.variant import EXPANSIONS, GOALS, SOLO_LEVELS, Rules
from splendor.rules.words import listed, quoted

_BOTS, _PEOPLE = "against bots", "with people at this keyboard"
_KINDS = (_BOTS, "solo", _PEOPLE, "expansions")


def new_game(
    rules: Rules, people: list[str], bots: list[str], first: str | None, seed: int | None
) -> Game:
    if rules.solo and bots:
        raise BadInput("a solo game has no bots; leave out --solo or --bot")
    if not all(name.strip() for name in people):
        raise BadInput("a player's name cannot be empty")
    people = [UNNAMED if name.casefold() == "you" else name for name in people] or [UNNAMED]
    levels: list[str | None] = [*(None for _ in people), *bots]
    names = distinct([*people, *map(_bot_name, bots)])
    with as_bad_input():
        rules.check_players(len(names))
        for level in bots:
            parse_built_in(level)
    start = _starter(first, names, seed)
    names, levels = names[start:] + names[:start], levels[start:] + levels[:start]
    game = Game.from_deal(rules, names, shuffle_deal(len(names), seed, rules))
    game.bots = {seat: BotSeat(level) for seat, level in enumerate(levels) if level}
    return game


def _bot_name(bot: str) -> str:
    return (Path(bot.removeprefix(NET)).stem if bot.startswith(NET) else bot).title()


def _starter(first: str | None, names: list[str], seed: int | None) -> int:
    if first is None:
        return 0
    choices = {name.casefold(): seat for seat, name in enumerate(names)}
    choices = {str(seat + 1): seat for seat in range(len(names))} | choices
    if UNNAMED in names:
        choices["you"] = names.index(UNNAMED)
    choices["random"] = random.Random(seed).randrange(len(names))
    if first.casefold() not in choices:
        options = listed([*names, f"1 to {len(names)}", "'random'"], "or")
        raise BadInput(f"{quoted(first)} cannot start; choose {options}")
    return choices[first.casefold()]


def ask(screen: Screen, has_expansions: bool) -> tuple[dict[str, Any], list[str], list[str]]:
    """Asks what to play, and returns the options of the rules, the people and the bots."""
    if latest_unfinished():
        screen.say("You have an unfinished game: 'splendor play --resume' goes on with it.", "dim")
    options: dict[str, Any] = {}
    try:
        kind = "" if has_expansions else _pick(screen, "How do you want to play?", _KINDS)
        if kind == "solo":
            level = _pick(screen, "Level?", SOLO_LEVELS)
            return {"solo": level, "goal": _pick(screen, "Goal?", GOALS)}, [], []
        if kind == "expansions":
            options["expansions"] = _expansions(screen)
        if has_expansions or options:
            kind = _pick(screen, "Whom do you want to play?", (_BOTS, _PEOPLE))
        people = [UNNAMED] if kind == _BOTS else _names(screen)
        counts = [str(n) for n in range(max(0, 2 - len(people)), 5 - len(people))]
        count = int(_pick(screen, "How many bots?", counts)) if len(counts) > 1 else 0
        level = _pick(screen, "How strong?", NAMES, default="novice") if count else ""
    except EOFError:
        screen.say()
        raise typer.Exit() from None
    return options, people, [level] * count


def _expansions(screen: Screen) -> list[str]:
    screen.say("Which expansions? Name any number of them.", "bold")
    numbered = {str(number): name for number, name in enumerate(EXPANSIONS, 1)}
    while True:
        screen.say(f"  {'  '.join(f'{number}) {name}' for number, name in numbered.items())}")
        answer = screen.ask("[all] > ").lower()
        if answer in ("", "all"):
            return [*EXPANSIONS]
        chosen = [numbered.get(word, word) for word in answer.replace(",", " ").split()]
        if chosen and set(chosen) <= set(EXPANSIONS):
            return chosen
        screen.say(f"{quoted(answer)} is not a list of these:")


def _names(screen: Screen) -> list[str]:
    names: list[str] = []
    while len(names) < 4:
        enough = len(names) >= 2
        name = screen.ask(f"Name of player {len(names) + 1}{' (Enter: nobody)' * enough}: ")
        if enough and not name:
            break
        names.append(name or f"Player {len(names) + 1}")
    return names


def _pick(screen: Screen, question: str, choices: Sequence[str], default: str = "") -> str:
    default = default or choices[0]
    numbered = {c if c.isdigit() else str(n): c for n, c in enumerate(choices, 1)}
    menu = "  ".join(c if c.isdigit() else f"{n}) {c}" for n, c in numbered.items())
    screen.say(question, "bold")
    while True:
        screen.say(f"  {menu}")
        answer = screen.ask(f"[{default}] > ").lower() or default
        matches = [choice for choice in choices if choice.startswith(answer)]
        if answer in numbered or len(matches) == 1:
            return numbered.get(answer) or matches[0]
        screen.say(f"{quoted(answer)} is not one of these:")
