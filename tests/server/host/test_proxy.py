"""The Caddyfile and the nginx recipe in the docs, each in the real program on loopback."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest
from helpers import ROOT
from table_client import FRIEND, Person, eventually, me, next_table
from websockets.sync.client import connect

NAME = "splendor.example.org"
DOCS = (ROOT / "docs/hosting.md").read_text("utf-8")


def need(*programs):
    if not all(map(shutil.which, programs)):
        pytest.skip(f"it needs {' and '.join(programs)}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Browser:
    """This client connects to loopback, but asks for the public name."""

    def __init__(self, port, tls):
        self._port, self._tls, self.cookies = port, tls, []

    def request(self, method, path, **options):
        headers = {"Host": NAME, "Origin": f"https://{NAME}", "Cookie": "; ".join(self.cookies)}
        with httpx.Client(headers=headers, verify=self._tls, trust_env=False) as client:
            url, sni = f"https://127.0.0.1:{self._port}{path}", {"sni_hostname": NAME}
            answer = client.request(method, url, extensions=sni, **options)
        self.cookies += [one.partition(";")[0] for one in answer.headers.get_list("set-cookie")]
        return answer

    def is_answered(self):
        with suppress(httpx.ConnectError):
            return Browser(self._port, self._tls).request("GET", "/api/health").is_success

    def live(self, table):
        return connect(
            f"wss://{NAME}/api/tables/{table['id']}/live?log=new",
            sock=socket.create_connection(("127.0.0.1", self._port)),
            ssl=self._tls,
            proxy=None,
            origin=f"https://{NAME}",
            additional_headers={"Cookie": "; ".join(self.cookies)},
        )


@contextmanager
def nginx(folder, server):
    """Runs the docs' recipe with this test's ports and certificate, and yields a `Browser`."""
    need("nginx", "openssl")
    port, upstream = free_port(), server.port
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
    certify += " -subj /CN=test -addext subjectAltName=DNS:splendor.example.org"
    certify += " -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    recipe = re.search(r"(?s)```nginx\n(.*?)```", DOCS)[1]
    recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{port}").replace("7753", str(upstream))
    recipe = recipe.replace("/etc/letsencrypt/live/splendor.example.org", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {scratch}\n{recipe} }}"
    )
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually((folder / "nginx.pid").exists)
            yield Browser(port, ssl.create_default_context(cafile=folder / "fullchain.pem"))
        finally:
            process.terminate()


@contextmanager
def caddy(folder, server):
    """Runs the Caddyfile on loopback with a certificate of Caddy's own, and yields a `Browser`."""
    need("caddy")
    port = free_port()
    options = ["admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects"]
    options += ["default_bind 127.0.0.1", f"https_port {port}", f"http_port {free_port()}"]
    site = (ROOT / "Caddyfile").read_text().replace("splendor:7753", f"127.0.0.1:{server.port}")
    (folder / "Caddyfile").write_text("\n".join(["{", *options, "}", site]))
    env = {"DOMAIN": NAME, "HOME": str(folder)}
    with subprocess.Popen([shutil.which("caddy"), "run"], cwd=folder, env=env) as process:
        try:
            eventually(lambda: any(folder.rglob(f"{NAME}.json")))
            tls = ssl.create_default_context(cafile=next(folder.rglob("root.crt")))
            browser = Browser(port, tls)
            eventually(browser.is_answered)
            yield browser
        finally:
            process.terminate()


def start_a_game(browser, server):
    about = browser.request("GET", "/api/about")
    assert about.json()["share"] == {"url": f"https://{NAME}", "reach": "public"}
    assert about.headers["set-cookie"].endswith("; Secure")
    table = browser.request("POST", "/api/tables", json={"seats": [me(), FRIEND]}).json()
    with browser.live(table) as live:
        assert next_table(live)["host"]
        Person(server.url).do(table, "sit", name="Ben")
        assert next_table(live)["status"] == "playing"
    return table


def test_the_caddyfile_works(own_server, tmp_path):
    server = own_server(public_url=f"https://{NAME}")
    with caddy(tmp_path, server) as browser:
        start_a_game(browser, server)
        page = browser.request("GET", "/")
        style = browser.request("GET", re.search(r'"(/assets/[^"]*css)"', page.text)[1])
        assert style.headers["content-encoding"] and "strict-transport-security" in page.headers
        assert "content-encoding" not in browser.request("GET", "/api/about").headers


def test_the_hosting_recipe_works(own_server, tmp_path):
    server = own_server(public_url=f"https://{NAME}")
    with nginx(tmp_path, server) as browser:
        start_a_game(browser, server)
