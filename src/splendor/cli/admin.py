"""`splendor admin`: the host's actions in a terminal. They are defined in `server/moderation`."""

import re
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from splendor.cli.hosting import Db, as_bad_input, database_path, existing
from splendor.cli.inputs import BadInput
from splendor.display.text import printable

Player = Annotated[str, typer.Argument(help="A name, or an id from 'players'.")]
ById = Annotated[bool, typer.Option("--id", help="Take PLAYER as an id, and never as a name.")]
Table = Annotated[str, typer.Argument(help="Its id or link.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why, in words that players will see.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Limit = Annotated[int, typer.Option(min=1, max=1_000, metavar="N", help="List at most this many.")]

_MEASURES = {
    "accuracy": ("Accuracy", "95% interval"),
    "agreement": ("Agreement with the engine, in %", "95% interval"),
    "seconds": ("Seconds for a move", "middle half"),
}

admin = typer.Typer(
    help="Look after a server's players and games, whether or not it runs.", rich_markup_mode=None
)


@admin.callback()
def _options(context: typer.Context, db: Db = None) -> None:
    """`--db` may come before the action or after it."""
    if db:
        context.default_map = {context.invoked_subcommand or "": {"db": db}}


@admin.command()
def page(yes: Yes = False, db: Db = None) -> None:
    """Print a new link to the host's page. The earlier link stops working."""
    _confirm("Make a key that gives all of the host's powers, in place of any earlier one?", yes)
    _show_link(_ask(db, "page")["link"], "Keep this link secret. It is not shown again.")


@admin.command()
def players(
    erased: Annotated[bool, typer.Option("--erased", help="List the erased ones instead.")] = False,
    db: Db = None,
) -> None:
    """List the players who have a name, each after their id."""
    _show_rows(
        (
            [one["id"], one["name"], *["(suspended)"] * one["suspended"]]
            for one in _ask(db, "players")
            if one["erased"] == erased
        ),
        "No erased player has a rated game." if erased else "No player has a name yet.",
    )


@admin.command()
def bots(db: Db = None) -> None:
    """List the bot accounts, newest first: id, name and owner."""
    rows = ([one["id"], one["name"], *filter(None, [one["owner"]])] for one in _ask(db, "bots"))
    _show_rows(rows, "No player has a bot.")


@admin.command()
def tables(db: Db = None) -> None:
    """List the unfinished games by link: id, state and players."""
    rows = ([one["table"], one["status"], *one["names"]] for one in _ask(db, "tables"))
    _show_rows(rows, "No game by link is unfinished.")


@admin.command()
def games(
    player: Annotated[str | None, typer.Argument(help="List only this player's games.")] = None,
    limit: Limit = 30,
    by_id: ById = False,
    db: Db = None,
) -> None:
    """List finished games between people, newest first, with the players in turn order."""
    id = _find(db, player, by_id)[0] if player else None
    rows = map(_game_row, _ask(db, "games", player=id, limit=limit))
    _show_rows(rows, "No game between people has finished.")


@admin.command()
def evidence(player: Player, by_id: ById = False, db: Db = None) -> None:
    """Compare a player's rated games with the engine and the club. This is not a verdict."""
    id, who = _find(db, player, by_id)
    found = _ask(db, "evidence", player=id)
    print(f"{who}. Games reviewed: {found['games']}. Moves that count: {found['moves']}.")
    measures = found["measures"] or {}
    _show_rows(
        (_measure_row(name, measures[name]) for name in _MEASURES if measures.get(name)),
        f"Figures need {found['least_games']} reviewed games and {found['least_moves']} moves.",
    )
    if found["unreviewed"]:
        _note(f"Games that a running server has yet to review: {found['unreviewed']}.")
    _note("These figures are evidence, not a verdict. A strong player also has high ones.")


@admin.command()
def log(limit: Limit = 30, db: Db = None) -> None:
    """List the host's actions, newest first, each after its number."""
    rows = (
        [
            *(str(entry["number"]), _date(entry["time"]), entry["text"]),
            *([f"Reason: {entry['reason']}"] if entry["reason"] else []),
            *([f"(undone by {entry['undone_by']})"] if entry["undone_by"] else []),
        ]
        for entry in _ask(db, "log", limit=limit)
    )
    _show_rows(rows, "The log is empty.")


@admin.command()
def void(table: Table, reason: Reason, db: Db = None) -> None:
    """Take a finished game out of results, ratings and leagues."""
    _report(_ask(db, "void", table=table, reason=reason))


@admin.command()
def correct(
    table: Table,
    reason: Reason,
    winner: Annotated[str | None, typer.Option(metavar="PLAYER", help="Who won.")] = None,
    places: Annotated[
        str | None, typer.Option(metavar="2,1", help="Or each seat's place, in turn order.")
    ] = None,
    db: Db = None,
) -> None:
    """Give a finished game another result."""
    if places is not None and not re.fullmatch(r"[0-9]([ ,]+[0-9])*", places.strip()):
        raise BadInput("give the places as numbers with commas between them, such as 2,1")
    order = [*map(int, re.findall("[0-9]", places))] if places else None
    _report(_ask(db, "correct", table=table, reason=reason, winner=winner, places=order))


@admin.command()
def void_all(player: Player, reason: Reason, by_id: ById = False, db: Db = None) -> None:
    """Void every finished game that a player had with other people."""
    _report(_ask(db, "void-all", player=_find(db, player, by_id)[0], reason=reason))


@admin.command()
def suspend(player: Player, reason: Reason, by_id: ById = False, db: Db = None) -> None:
    """Stop a player from playing others. They keep their name and games."""
    _report(_ask(db, "suspend", player=_find(db, player, by_id)[0], reason=reason))


@admin.command()
def reinstate(player: Player, by_id: ById = False, db: Db = None) -> None:
    """End a player's suspension."""
    _report(_ask(db, "reinstate", player=_find(db, player, by_id)[0]))


@admin.command()
def rename(player: Player, name: str, by_id: ById = False, db: Db = None) -> None:
    """Give a player another name, also in their past games."""
    id, who = _find(db, player, by_id)
    _report(_ask(db, "rename", player=id, name=name), f"Renamed {who}.")


@admin.command()
def remove_bot(
    bot: Annotated[str, typer.Argument(help="A name, or an id from 'bots'.")],
    reason: Reason,
    db: Db = None,
) -> None:
    """Take a bot off the ladder, and refuse its key."""
    _report(_ask(db, "remove-bot", bot=bot, reason=reason))


@admin.command()
def close(table: Table, db: Db = None) -> None:
    """End a game with no result."""
    _report(_ask(db, "close", table=table), "Closed.")


@admin.command()
def invite(
    new: Annotated[bool, typer.Option("--new", help="Replace the link. Members stay in.")] = False,
    db: Db = None,
) -> None:
    """Make the club by invitation only, and print the invitation link."""
    if new or not (link := _ask(db, "invitation")["invitation"]):
        done = _ask(db, "invite")
        _note(done["text"])
        link = done["link"]
    _show_link(link, "Whoever opens this link becomes a member.")


@admin.command("open")
def open_club(db: Db = None) -> None:
    """Open the club to everybody who can reach the server."""
    _report(_ask(db, "open"))


@admin.command()
def undo(entry: Annotated[int, typer.Argument(help="Its number in 'log'.")], db: Db = None) -> None:
    """Undo an action. Erasing a player and giving out a key cannot be undone."""
    _report(_ask(db, "undo", entry=entry))


@admin.command()
def ratings(db: Db = None) -> None:
    """Work out all ratings again from the results."""
    _report(_ask(db, "ratings"), "Rebuilt.")


@admin.command()
def remove(player: Player, yes: Yes = False, by_id: ById = False, db: Db = None) -> None:
    """Erase a player for good. At a terminal it asks first."""
    id, who = _find(db, player, by_id)
    _confirm(f"Erase {who} and their games for good?", yes)
    _ask(db, "remove", player=id)
    print(f"Removed {who}.")
    _note("Their rated games still count. To void them, see 'players --erased' and 'void-all'.")


@admin.command()
def key(player: Player, yes: Yes = False, by_id: ById = False, db: Db = None) -> None:
    """Make a recovery key for a player who has lost their devices. At a terminal it asks first."""
    id, who = _find(db, player, by_id)
    _confirm(f"Make a key with which anybody can become {who}, in place of their others?", yes)
    print(_ask(db, "key", player=id)["link"]["key"])
    _note(f"This key is for {who}. It works once, under 'You and your devices'.")


def _ask(db: Path | None, action: str, **arguments: object) -> Any:
    from splendor.server.host.admin import administer

    safe = {key: printable(one) if isinstance(one, str) else one for key, one in arguments.items()}
    with as_bad_input():
        return administer(existing(database_path(db)), action, **safe)


def _find(db: Path | None, player: str, by_id: bool) -> tuple[str, str]:
    """Returns the player's id, and their name and id as they are shown."""
    person = _ask(db, "find", player=player, by_id=by_id)
    return person["id"], printable(f"{person['name']} (id {person['id']})")


def _confirm(question: str, yes: bool) -> None:
    """Asks only at a terminal. A script's input may be meant for its next command."""
    if not yes and sys.stdin.isatty():
        typer.confirm(f"{question} This cannot be undone.", abort=True, err=True)


def _report(done: dict[str, Any], text: str = "") -> None:
    print(printable(text or done["text"]))
    if done["can_undo"]:
        _note(f"'splendor admin undo {done['number']}' takes this back.")


def _note(text: str) -> None:
    print(text, file=sys.stderr)


def _show_rows(rows: Iterable[list[str]], if_none: str) -> None:
    if lines := ["  ".join(map(printable, row)) for row in rows]:
        print(*lines, sep="\n")
    else:
        _note(if_none)


def _show_link(link: dict[str, str], advice: str) -> None:
    import segno

    print(link["url"])
    if link["url"].startswith("/"):
        _note("No server is running, so put its address in front of this.")
    elif sys.stdout.isatty():
        has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(link["url"]).terminal(compact=has_blocks, border=2)
    _note(advice)


def _game_row(game: dict[str, Any]) -> list[str]:
    row = [game["table"], _date(game["ended"]), "rated" if game["rated"] else "unrated"]
    ruling = game["ruling"]
    places = (ruling and ruling["places"]) or [seat["place"] for seat in game["seats"]]
    row += [f"{seat['name']} (place {place})" for seat, place in zip(game["seats"], places)]
    if ruling:
        row.append(f"{'Corrected' if ruling['places'] else 'Void'}: {ruling['reason']}")
    return row


def _measure_row(name: str, measure: dict[str, Any]) -> list[str]:
    title, interval = _MEASURES[name]
    span, usual = "{low:g} to {high:g}".format_map, measure["usual"]
    club = f"usual in the club: {span(usual)}" if usual else "too few others to compare"
    return [f"{title}: {measure['value']:g}", f"{interval}: {span(measure['interval'])}", club]


def _date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
