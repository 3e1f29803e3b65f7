import math
import threading
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest
from table_client import FRIEND, Person, eventually, me

from splendor.server.app import create_app
from splendor.server.infra.addresses import listen, site_of
from splendor.server.infra.database_file import open_database
from splendor.server.infra.http import Server
from splendor.server.infra.limits import Limits
from splendor.server.services import Services
from splendor.server.tables.bots import BotPool, parse_offers


@contextmanager
def _serving(path, public_url=None, offers=(), port=0, **limits):
    """Runs a server on a thread of this process, so that a test can reach inside it."""
    with listen("127.0.0.1", port) as listener:
        site = site_of("127.0.0.1", listener.getsockname(), public_url)
        database, bots = open_database(path), BotPool(0, parse_offers(offers), False)
        services = Services(database, site, bots, Limits(**{"quiet_seconds": math.inf} | limits))
        server = Server(create_app(services))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()

        def stop():
            server.should_exit = True
            thread.join()

        try:
            eventually(lambda: server.started)
            yield SimpleNamespace(
                url=site.url,
                port=listener.getsockname()[1],
                config=server.config,
                connections=server.server_state.connections,
                stop=stop,
                database=database.writer,
                services=services,
                live_tables=services.registry.tables,
            )
        finally:
            stop()


@pytest.fixture(autouse=True)
def no_traceback(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with _serving(tmp_path_factory.mktemp("server") / "tables.sqlite") as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    """Starts a server that no other test shares, by default on `tmp_path / "tables.sqlite"`."""
    with ExitStack() as stack:
        yield lambda file="tables.sqlite", **options: stack.enter_context(
            _serving(tmp_path / file, **options)
        )


@pytest.fixture
def ann(server):
    return Person(server.url)


@pytest.fixture
def ben(server):
    return Person(server.url)


@pytest.fixture
def cy(server):
    return Person(server.url)


@pytest.fixture
def duel(ann, ben):
    """Ann, who hosts and is to move, against Ben."""
    return ben.do(ann.create(me(), FRIEND), "sit", name="Ben")
