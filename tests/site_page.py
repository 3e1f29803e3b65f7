"""Lets a test that was written for the server's page drive the static site."""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace
from urllib.parse import urlsplit

from clicks import go_to
from playwright.sync_api import Page
from static_host import FOLDER

STARTING_MS = 180_000
# This finds the worker that answers the API. The test's requests have negative ids, which the page
# does not know and so ignores.
BRIDGE = """{
    let server, lastId = 0;
    const asked = new Map(), text = (bytes) => new TextDecoder().decode(bytes);
    window.answers = [];
    function listen({ data: { type, id, status, body } }) {
        window.isReady ||= type === "ready";
        if (type !== "response") return;
        const { resolve, ...request } = asked.get(id);
        const answer = { ...request, status, content: text(body) };
        resolve ? resolve(answer) : answers.push(answer);
    }
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function ({ resolve, ...message }, ...rest) {
        if (message.role === "server") (server = this).addEventListener("message", listen);
        if (message.type === "request")
            asked.set(message.id, { resolve, url: message.path, post_data: text(message.body) });
        post.call(this, message, ...rest);
    };
    window.askPython = (request) => new Promise((resolve) => {
        const body = new TextEncoder().encode(request.body).buffer;
        server.postMessage({ ...request, type: "request", id: --lastId, body, resolve });
    });
}"""


class SitePage(Page):
    """Takes and gives addresses as a server has them, and sends `request` to the site's Python."""

    storage_prefix = f"splendor {FOLDER} "
    bots_pause_ms = 300
    is_changed = False
    """A page that a test has changed for good cannot be given to the next."""
    has_clock = False
    """A profile whose clock was replaced cannot be given to the next test."""

    @classmethod
    def of(cls, page, host):
        """Changes the class of the page itself, because its locators hand that same object back."""
        page.add_init_script(BRIDGE)
        page.__class__, page.host = cls, host
        return page

    def leave(self):
        """Stops whatever the page is doing, and keeps its Python running if it can be reused."""
        if self.is_changed:
            for page in self.context.pages:
                page.close()
        elif self.shown_url != "about:blank":
            go_to(self, "/nowhere")

    def emptied(self, is_new):
        """Returns a page of this profile without games. A new one has only Python's snapshot."""
        if not (is_new or self.is_changed):
            assert self.request.delete("/api/me").ok
            self.evaluate("localStorage.clear()")
            return self
        for page in self.context.pages:
            page.close()
        page = self.context.new_page()
        kinds = "indexeddb,local_storage,service_workers"
        stored = {"origin": self.host.origin, "storageTypes": kinds}
        self.context.new_cdp_session(page).send("Storage.clearDataForOrigin", stored)
        page.goto("/nothing")
        page.evaluate("(name) => caches.delete(name)", f"splendor-files {FOLDER}")
        page.goto("about:blank")
        return SitePage.of(page, self.host)

    def add_init_script(self, script):
        self.is_changed = True
        super().add_init_script(script)
        if self.shown_url != "about:blank":
            self.evaluate(f"() => {{ {script} }}")

    @property
    def shown_url(self):
        return super().url

    @property
    def url(self):
        shown = re.escape(self.host.url) + r"(?:\?page=([^&#]*))?([?&])?(.*)"
        if not (found := re.fullmatch(shown, self.shown_url)):
            return self.shown_url
        return self.host.origin + (found[1] or "/") + ("?" if found[2] else "") + found[3]

    def href_of(self, address):
        _, _, path, query, fragment = urlsplit(address)
        query = "&".join(filter(None, [path != "/" and f"page={path}", query]))
        return FOLDER + (query and f"?{query}") + (fragment and f"#{fragment}")

    def goto(self, address):
        """Loads the site only the first time, because starting Python takes seconds."""
        if address.startswith(self.host.url):
            super().goto(address)
        elif self.shown_url == "about:blank":
            super().goto(self.href_of(address))
        else:
            go_to(self, "/nowhere" if address == "about:blank" else address)
        self.wait_for_python()

    def reload(self):
        super().reload()
        self.wait_for_python()

    def wait_for_python(self):
        self.wait_for_function("() => window.isReady", timeout=STARTING_MS, polling=50)

    def wait_for_url(self, wanted):
        if isinstance(wanted, str):
            parts = [re.escape(part).replace(r"\*", "[^/]*") for part in wanted.split("**")]
            wanted = re.compile(f"^({re.escape(self.host.origin)})?{'.*'.join(parts)}$")
        matches = wanted if callable(wanted) else wanted.search
        while not matches(self.url):
            self.wait_for_function("(old) => location.href !== old", arg=self.shown_url)

    @property
    def request(self):
        if self.shown_url == "about:blank":
            self.goto("/nowhere")
        return _Requests(self)

    @property
    def clock(self):
        self.has_clock = True
        return super().clock

    @contextmanager
    def expect_response(self, wanted, timeout=STARTING_MS):
        self.evaluate("answers.length = 0")
        found = SimpleNamespace(value=None)
        yield found
        while not (found.value and wanted(found.value)):
            self.wait_for_function("() => answers.length", timeout=timeout, polling=50)
            found.value = _Answer(**self.evaluate("answers.shift()"))

    def route(self, *_, **__):
        raise AssertionError("the site's requests cannot be intercepted: mark it needs_server")


@dataclass
class _Requests:
    page: SitePage

    def get(self, path):
        return self._send("GET", path)

    def delete(self, path):
        return self._send("DELETE", path)

    def post(self, path, data="", timeout=None):
        if isinstance(data, dict):
            return self._send("POST", path, json.dumps(data), "application/json")
        return self._send("POST", path, data.decode() if isinstance(data, bytes) else data)

    def _send(self, method, path, body="", kind="application/octet-stream"):
        headers = [["content-type", kind]] if body else []
        request = {"method": method, "path": path, "headers": headers, "body": body}
        return _Answer(**self.page.evaluate("(request) => askPython(request)", request))


@dataclass
class _Answer:
    url: str
    post_data: str
    status: int
    content: str

    @property
    def request(self):
        return self

    @property
    def ok(self):
        return self.status < 300

    def text(self):
        return self.content

    def body(self):
        return self.content.encode()

    def json(self):
        return json.loads(self.content)
