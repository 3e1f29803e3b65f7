"""The host at the server's API, for tests."""

from table_client import Person

from splendor.server.players.identity import device_with


class Host(Person):
    def __init__(self, url, key):
        super().__init__(url)
        self.http.headers["Authorization"] = f"Bearer {key}"

    def attempt(self, action, **body):
        return self.request("POST", f"/host/{action}", json=body)

    def do(self, action, **body):
        return self.attempt(action, **body).raise_for_status().json()

    def undo(self, entry):
        return self.do("undo", entry=entry["number"])


def host_of(server):
    """Returns the host of a server in this process, who has been given the key of their page."""
    command = Person(server.url)
    server.services.admin_device = device_with(command.secret)
    host = Host(server.url, key := Host(server.url, command.secret).do("page")["link"]["key"])
    host.key = key
    return host
