"""The command `splendor serve`."""

import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from splendor.cli.hosting import Db, database_path
from splendor.cli.inputs import BadInput, as_bad_input
from splendor.pace import BOT_PACE_SECONDS

if TYPE_CHECKING:
    from splendor.server.infra.addresses import Site


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets others on your network join.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="0 is any free one. [default: 7753, or the next free]"),
    ] = None,
    db: Db = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of a proxy in front of this.")
    ] = None,
    pace: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long a bot waits before its action.")
    ] = BOT_PACE_SECONDS,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=BOT", help="Offer a bot, named as in the arena; repeatable."),
    ] = None,
    no_warm_up: Annotated[
        bool, typer.Option("--no-warm-up", help="Get each bot ready only when it is first to move.")
    ] = False,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Log what happens; - is standard error.")
    ] = None,
    backups: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Where daily backups go. [default: beside the games, if others can reach it]",
        ),
    ] = None,
    no_backups: Annotated[bool, typer.Option("--no-backups", help="Make no daily backup.")] = False,
) -> None:
    """Play in the browser. This is what 'splendor' alone does."""
    from splendor.server.host.serve import run
    from splendor.server.infra.database_file import AlreadyRunning
    from splendor.server.infra.errors import CannotStart
    from splendor.server.tables.bots import BotPool, parse_offers

    if not 0 <= pace <= 60:
        raise BadInput(f"the pace is 0 to 60 seconds, not {pace:g}")
    if not host:
        raise BadInput("--host needs an address, such as 0.0.0.0")
    if backups and no_backups:
        raise BadInput("give --backups or --no-backups, not both")
    if backups and backups.exists() and not backups.is_dir():
        raise BadInput(f"--backups needs a folder, and {backups} is a file")
    with as_bad_input():
        bot_pool = BotPool(pace, parse_offers(bot or []), warm_early=not no_warm_up)

    def welcome(site: "Site") -> None:
        _announce(site, host)
        if not no_browser:  # Some browsers do not return until they close, hence the thread.
            threading.Thread(target=_open_browser, args=[site.url], daemon=True).start()

    try:
        daily: Path | Literal["if shared", "never"] = "never" if no_backups else "if shared"
        run(database_path(db), host, port, public_url, bot_pool, welcome, log, backups or daily)
    except CannotStart as error:
        raise BadInput(str(error)) from None
    except AlreadyRunning as first:
        print(f"Splendor is already running at {first.url}")
        print("To change its options, stop that one first.", flush=True)
        if not no_browser:
            _open_browser(first.url)


def _announce(site: "Site", host: str) -> None:
    print(f"Splendor is at {site.url}")
    if site.share["reach"] == "computer" and host not in ("127.0.0.1", "localhost", "::1"):
        print("It is on no local network, so only this computer is served.")
        print("Friends on the internet need an HTTPS proxy and --public-url.")
    elif site.share["reach"] == "computer":
        print("Only this computer can reach it; 'splendor serve --host 0.0.0.0' lets friends in.")
    else:
        import segno

        who = "Friends" if site.share["reach"] == "public" else "Phones on this network"
        print(f"{who} can join at {site.share['url']}")
        has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(site.share["url"]).terminal(compact=has_blocks, border=2)
    print("Every move is saved. Ctrl-C stops the server.", flush=True)


def _open_browser(url: str) -> None:
    import webbrowser

    if not webbrowser.open(url):
        print("No browser could be opened; visit the address above.", flush=True)
