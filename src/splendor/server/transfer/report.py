"""What an import tells the player."""

from typing_extensions import TypedDict

from splendor.server.infra.errors import Problem


class Merged(TypedDict):
    """Counts what became of the games, or of the studies, of a file."""

    added: int
    same: int
    """These were here already."""
    ahead: int
    """These had gone further in the file, so the ones here were brought up to date."""
    behind: int
    """These have gone further here, and stay as they are."""
    diverged: int
    """These went on differently in the file and here, so both versions are now kept."""
    failed: int
    """These break the rules or a limit, and were not imported."""


class TransferReport(TypedDict):
    games: Merged
    studies: Merged
    results: int
    """How many results were added of games that the file does not hold."""
    puzzles: int
    """How many tries at puzzles were added."""
    name: str | None
    """This is the caller's new name, if they had none before."""
    preferences: dict[str, str]
    """These are the preferences that were given to the export. The server does not keep them."""
    left_out: int
    """How many games the export had to leave out of the file."""
    problems: list[Problem]
    """These are the first 20 different reasons for which something was not imported."""


def nothing_merged() -> Merged:
    return Merged(added=0, same=0, ahead=0, behind=0, diverged=0, failed=0)
