import pytest
from club_client import named
from host_client import host_of


@pytest.fixture
def server(own_server):
    return own_server()


@pytest.fixture
def host(server):
    return host_of(server)


@pytest.fixture
def ann(server):
    return named(server.url, "Ann")


@pytest.fixture
def ben(server):
    return named(server.url, "Ben")


@pytest.fixture
def cy(server):
    return named(server.url, "Cy")
