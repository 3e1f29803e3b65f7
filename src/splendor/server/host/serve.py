"""Runs the server as a process, with its lock, log, signals and tuning."""

import gc
import logging
import re
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Literal

from splendor.server.app import create_app
from splendor.server.host.daily_backups import backing_up, usual_folder
from splendor.server.infra.addresses import Site, listen, site_of
from splendor.server.infra.database_file import (
    admin_file,
    open_database,
    progress_printer,
    sole_server,
)
from splendor.server.infra.errors import CannotStart
from splendor.server.infra.http import Server
from splendor.server.infra.limits import Limits
from splendor.server.players.identity import device_with, new_secret
from splendor.server.services import Services
from splendor.server.tables.bots import BotPool

_SWITCH_SECONDS = 0.0005
"""A busy thread may keep the interpreter's lock this long. Python's 5 ms would delay moves."""
_LOG_BYTES = 10_000_000
_LOG_LINE = re.compile(rb"^\d{4}-\d\d-\d\d [\d:,]{12} (INFO|WARNING|ERROR) ", re.MULTILINE)

_log = logging.getLogger(__name__)


def run(
    path: Path,
    host: str,
    port: int | None,
    public_url: str | None,
    bot_pool: BotPool,
    on_ready: Callable[[Site], None],
    log: Path | None = None,
    backups: Path | Literal["if shared", "never"] = "if shared",
) -> None:
    """Serves until interrupted. Raises `CannotStart` or `AlreadyRunning`."""
    if log and str(log) != "-":
        _require_own_log(log, path)
    _set_up_logging(log)
    limits = Limits()
    with sole_server(path) as url_file, listen(host, port) as listener, ExitStack() as stack:
        site = site_of(host, listener.getsockname(), public_url)
        database = open_database(path, progress_printer())
        services = Services(database, site, bot_pool, limits)
        server = Server(create_app(services))
        secret = new_secret()
        services.admin_device = device_with(secret)
        with suppress(OSError):  # On a full disk, old games can still be read.
            admin_file(path).touch(0o600, exist_ok=False)
            admin_file(path).write_text(secret, "ascii")
        with suppress(OSError):
            url_file.write_text(site.url, "utf-8")
        _allow_open_files(2 * limits.server_sockets)
        _make_full_collections_rare()
        sys.setswitchinterval(_SWITCH_SECONDS)
        _stop_on_hang_up()
        if backups == "if shared" and site.share["reach"] != "computer":
            backups = usual_folder(path)
        if isinstance(backups, Path):
            stack.enter_context(backing_up(path, backups))
        on_ready(site)
        _log.info("Serving %s at %s", path, site.url)
        server.run([listener])


def _require_own_log(log: Path, database: Path) -> None:
    """Refuses a file that holds anything but our log, since logging would ruin it."""
    with suppress(OSError):  # Opening it for writing will name the cause.
        if log.resolve() == database:
            raise CannotStart(f"{log} is the database; choose another file for the log")
        if log.is_file() and log.stat().st_size:
            with log.open("rb") as file:
                if not _LOG_LINE.search(file.read(100_000)):
                    raise CannotStart(f"{log} is not a log of Splendor's; choose another file")


def _set_up_logging(log: Path | None) -> None:
    """Sends errors to standard error, and all events to `log`, where `-` is standard error."""
    errors = logging.StreamHandler()
    logging.basicConfig(format="splendor: %(message)s", handlers=[errors])
    if log:
        logging.getLogger("splendor").setLevel(logging.INFO)
    if log and str(log) != "-":
        try:
            log.touch(0o600)
            file = RotatingFileHandler(log, maxBytes=_LOG_BYTES, backupCount=3, encoding="utf-8")
        except OSError as error:
            raise CannotStart(f"cannot write the log {log}: {error.strerror}") from None
        file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        errors.setLevel(logging.WARNING)
        logging.getLogger().addHandler(file)


def _stop_on_hang_up() -> None:
    """A closed terminal stops the server as Ctrl-C does, unless it runs under `nohup`."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _make_full_collections_rare() -> None:
    """Makes full garbage collections rare, since at 500 tables each halts play for 0.3 s.

    Games hold no reference cycles, so they are freed without a collection.
    """
    gc.freeze()
    gc.set_threshold(5_000, 2, 500)


def _allow_open_files(wanted: int) -> None:
    """Raises the limit on open files. Each connection needs one, and some systems allow 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
