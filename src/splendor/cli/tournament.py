"""`splendor tournament` rates many bots."""

import sys
from collections.abc import Collection, Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import count, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from splendor.bots.outside import START_SECONDS
from splendor.bots.specs import LONGEST_SECONDS, Spec, Unavailable, parse_spec, split_label
from splendor.cli.consent import require_consent
from splendor.cli.inputs import BadInput, Jobs, Json, Ray
from splendor.cli.rule_options import RuleFlags, warn_of_unused, with_rule_flags
from splendor.cli.runs import (
    GAMES,
    Bots,
    Margin,
    Run,
    Seconds,
    Seed,
    ShowStderr,
    Simulations,
    default_settings,
    report,
    session,
    those_given,
    until_stopped,
)
from splendor.display.text import printable
from splendor.rules.variant import HOUSE_RULES, OPTIONS
from splendor.rules.words import counted

if TYPE_CHECKING:
    from splendor.arena.tournament.folder import TournamentFolder
    from splendor.arena.tournament.standings import Standings
    from splendor.arena.workers import Workers


@with_rule_flags(HOUSE_RULES)
def tournament(
    bots: Bots = None,
    *,
    games: Annotated[
        int | None,
        typer.Option(
            help=f"Games in which each pair meets, rounded up to whole deals. [default: {GAMES}]"
        ),
    ] = None,
    players: Annotated[
        int | None, typer.Option(help="Bots in each game, 2 to 4. [default: 2]")
    ] = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Play only the first bot against each other one.")
    ] = False,
    seconds: Seconds = None,
    simulations: Simulations = None,
    seed: Seed = None,
    jobs: Jobs = 1,
    ray: Ray = None,
    flags: RuleFlags,
    margin: Margin = None,
    start_seconds: Annotated[
        float, typer.Option(help="Time for an outside bot to start, or it is benched.")
    ] = START_SECONDS,
    show_stderr: ShowStderr = False,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Keep everything here. If DIR holds a tournament, play only the games that the "
            "named bots lack.",
        ),
    ] = None,
    resume: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Continue with the saved bots, and enter any others that are named. Name the "
            "outside bots again.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Play every pair of bots, and rate them in one list. A broken bot is benched."""
    from splendor.arena.tournament.folder import TournamentFolder

    run = Run("tournament", tuple(bots or ()), jobs, ray, show_stderr, as_json, start_seconds)
    budgets = those_given(seconds=seconds, simulations=simulations, seed=seed, margin=margin)
    given = budgets | those_given(games=games, players=players, gauntlet=gauntlet or None)
    if save and resume:
        raise BadInput("a saved tournament goes on in its own folder; give --save or --resume")
    if not 0 < start_seconds <= LONGEST_SECONDS:
        raise BadInput(f"--start-seconds is above 0 and up to {LONGEST_SECONDS}")
    path = resume or save
    folder = TournamentFolder(path) if path else None
    with session() as stack:
        for bot in run.bots:  # A mistyped name is refused now. A broken bot is benched later.
            with suppress(Unavailable):
                parse_spec(split_label(bot)[1])
        if folder and (resume or folder.is_saved):
            standings = _go_on(stack, folder, given, flags, run, resuming=bool(resume))
        else:
            standings = _start(stack, folder, given, flags, run)
    report(standings.to_json(), path, list(_typed(standings, standings.playing).values()), run)


def _start(
    stack: ExitStack,
    folder: "TournamentFolder | None",
    given: dict[str, Any],
    flags: RuleFlags,
    run: Run,
) -> "Standings":
    from splendor.arena.tournament.entries import first_entries
    from splendor.arena.tournament.settings import Tournament
    from splendor.arena.tournament.standings import Standings

    settings: dict[str, Any] = default_settings() | {"games": GAMES} | given
    field = tuple(range(len(run.bots)))
    standings = Standings(Tournament(first_entries(run.bots), field, flags.rules(), **settings))
    warn_of_unused(standings.tournament.rules)
    if folder:
        folder.check_unused()  # This is checked again under the lock, once the bots start.
    _play(stack, standings, folder, run, is_new=True)
    return standings


def _go_on(
    stack: ExitStack,
    folder: "TournamentFolder",
    given: dict[str, Any],
    flags: RuleFlags,
    run: Run,
    resuming: bool,
) -> "Standings":
    """Continues a saved tournament. Unless `resuming`, the bots that are not named are dropped."""
    from splendor.arena.tournament.entries import has_changed, identify
    from splendor.arena.tournament.standings import Standings

    if folder.is_saved:
        stack.enter_context(folder.held())
    saved = folder.read_settings()
    wanted = replace(saved, games=given.pop("games", saved.games))
    if wanted.deals < saved.deals:
        raise BadInput(f"{folder.path} is set to {saved.games} games; --games can only add to them")
    _check_unchanged(folder.path, saved, given, flags)
    standings = Standings(wanted, folder.recover_outcomes(saved))
    named, field = identify(saved, run.bots, resuming), _typed(standings, saved.field)
    if not resuming and not named.keys() & {entry.name for entry in saved.entries}:
        raise BadInput(
            f"{folder.path} holds a tournament of other bots; use --resume, or save elsewhere"
        )
    keeps_order = resuming and (saved.gauntlet or not field.keys() <= named.keys())
    _enter(standings, named, field | named if keeps_order else named)
    if not standings.over:
        playing = _typed(standings, standings.playing)
        require_consent(run.command, folder.path, list(playing.values()), run.bots)
        others = {name: bot for name, bot in playing.items() if name not in named}
        _enter(standings, others, _typed(standings, standings.tournament.field))
        _play(stack, standings, folder, run, is_new=False)
    elif standings.tournament != saved:
        folder.write_settings(standings.tournament)
    for entry in (standings.tournament.entries[number] for number in standings.tournament.field):
        if entry.name not in named and has_changed(entry):
            _say(
                f"{entry.name} has changed, and this result is that of its earlier version. "
                "Name it in the command to play its games again."
            )
    return standings


def _check_unchanged(path: Path, saved: Any, given: dict[str, Any], flags: RuleFlags) -> None:
    """Refuses an option that differs from the saved one, since the games would not compare."""
    rules = flags.rules()
    options = [(f"--{name}", value, getattr(saved, name)) for name, value in given.items()]
    options += [(OPTIONS[n].flag, getattr(rules, n), getattr(saved.rules, n)) for n in flags]
    for flag, typed, kept in options:
        if typed != kept:
            value = ",".join(kept) if isinstance(kept, tuple) else kept
            is_unset = value is None or value is False or value == ""
            was = f"without {flag}" if is_unset else f"with {flag} {value}"
            raise BadInput(
                f"a saved tournament has its own settings, and {path} was begun {was}; "
                f"leave {flag} out, or save elsewhere"
            )


def _typed(standings: "Standings", entries: Iterable[int]) -> dict[str, str]:
    """Returns these entries' bots as they were typed, by name."""
    chosen = (standings.tournament.entries[entry] for entry in entries)
    return {entry.name: entry.bot for entry in chosen}


def _enter(standings: "Standings", bots: dict[str, str], field: Collection[str]) -> None:
    """Enters the bots, and says which of them start with no games, and why."""
    from splendor.arena.tournament.entries import enter

    before = standings.tournament
    earlier = {before.entries[entry].name: entry for entry in (*standings.conduct, *before.field)}
    # Who is benched depends on the new field, since forfeits against a dropped bot do not count.
    standings.tournament = enter(before, bots, field, standings.conduct, faulty=())
    faulty = {entry for entry, conduct in standings.conduct.items() if conduct.benched}
    standings.tournament = enter(before, bots, field, standings.conduct, faulty)
    for entry in standings.tournament.field:
        if (name := standings.tournament.entries[entry].name) not in bots:
            continue
        if name not in earlier:
            _say(f"{name} enters the tournament.")
        elif earlier[name] in faulty or before.entries[earlier[name]].start_failure:
            _say(f"{name} was benched, and is tried again.")
        elif earlier[name] != entry:
            _say(f"{name} has changed, so only the games of this version count.")


def _play(
    stack: ExitStack,
    standings: "Standings",
    folder: "TournamentFolder | None",
    run: Run,
    is_new: bool,
) -> None:
    """Benches the bots that do not start, and plays the games that the others lack."""
    specs, failures = dict[int, Spec](), dict[int, str]()
    for entry in standings.playing:
        try:
            specs[entry] = standings.tournament.spec_of(standings.tournament.entries[entry].bot)
        except ValueError as error:
            failures[entry] = str(error)
    with until_stopped(), closing(run.workers(specs)) as workers:
        _bench_at_start(standings, failures | workers.start_failures(specs))
        if folder and is_new:
            stack.enter_context(folder.held())
            folder.check_unused()
        if folder:
            folder.write_settings(standings.tournament)
        _play_missing(standings, folder, workers, specs)


def _bench_at_start(standings: "Standings", failures: dict[int, str]) -> None:
    from splendor.arena.tournament.entries import with_start_failures

    reasons = {entry: f"did not start: {failures[entry]}" for entry in sorted(failures)}
    standings.tournament = with_start_failures(standings.tournament, reasons)
    if not standings.can_play:
        causes = "; ".join(dict.fromkeys(failures[entry] for entry in reasons))
        raise BadInput(f"no game can be played without the bots that do not start: {causes}")
    for entry in reasons:
        _say_benched(standings, entry)


def _play_missing(
    standings: "Standings",
    folder: "TournamentFolder | None",
    workers: "Workers",
    specs: dict[int, Spec],
) -> None:
    """Plays until no game is missing. When a bot is benched, the others are seated again."""
    from splendor.arena.tournament.settings import Result
    from splendor.cli.scoreboard import Progress

    tournament, first = standings.tournament, standings.saved
    progress = Progress([entry.name for entry in tournament.entries], specs)
    while left := standings.games_left():
        done, benched = standings.saved - first, list[int]()
        if first and not done:
            _say(f"Playing {counted(left, 'missing game')}.")
        games, queued = tee(standings.missing())
        jobs = (standings.job(n, game, specs) for n, game in zip(count(first + done + 1), queued))
        with progress.shown(done, done + left), closing(workers.play(jobs)) as played:
            for (outcome, record), game in zip(played, games):
                result = Result(**vars(outcome), deal=game.deal, seats=game.seats)
                if folder:
                    folder.add(result, record, tournament)
                standings.add(result)
                progress.advance(outcome, game.seats)
                if benched := [entry for entry in game.seats if standings.benched(entry)]:
                    break
        if not benched:
            return
        _say_benched(standings, *benched)


def _say_benched(standings: "Standings", entry: int) -> None:
    _say(f"{standings.tournament.entries[entry].name} is benched. It {standings.benched(entry)}")


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)
