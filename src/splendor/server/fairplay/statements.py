"""The statements that are committed together with a change of a rated table."""

from splendor import dumps
from splendor.server.fairplay.trails import Trail, shows_the_same
from splendor.server.infra.database import Statement
from splendor.server.tables.table import Table

_KEEP = "INSERT OR IGNORE INTO deleted_games VALUES (?, ?)"


def is_guarded(table: Table) -> bool:
    """Says whether this is a rated game that has not ended, and whose cards have been shown."""
    if not table.terms.rated or table.game.over:
        return False
    # A rematch shows its cards at once, and waits again if a player declines it or is sent away.
    return bool(not table.open_seats or table.game.step_count or table.declined or table.freed)


def extends_trail(before: Table, after: Table) -> bool:
    is_same = is_guarded(before) and shows_the_same(before.game.state, after.game.state)
    return is_guarded(after) and not is_same


def tracing(table: Table, before: Table | None = None) -> list[Statement]:
    """Returns the statements that keep the stored trail of a new or changed table up to date."""
    if extends_trail(before, table) if before else is_guarded(table):
        return [
            ("REPLACE INTO running_games VALUES (?, ?)", (table.id, Trail.of(table.game).packed))
        ]
    if before and table.terms.rated and not is_guarded(table):
        return [("DELETE FROM running_games WHERE table_id = ?", [table.id])]
    return []


def keeping(table: Table) -> list[Statement]:
    """Returns the statements that keep a rated game, without names, when its table is deleted."""
    if not table.terms.rated or table.is_before_clocks:  # Such a game counts for nobody.
        return []
    game = table.game.copy()
    game.headers = []
    game.names = [f"Player {seat + 1}" for seat in table.seats]
    game.handovers = [each._replace(name=game.names[each.seat]) for each in game.handovers]
    return [(_KEEP, (table.id, dumps(game)))]
