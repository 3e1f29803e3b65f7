"""The proxy's recipe in the docs, in a real nginx on loopback."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import pytest
from helpers import ROOT
from table_client import FRIEND, Person, eventually, me, next_table
from websockets.sync.client import connect


@contextmanager
def nginx(folder, port, upstream):
    """The recipe in the docs, with this test's ports and certificate."""
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
    certify += " -subj /CN=test -addext subjectAltName=DNS:splendor.example.org"
    certify += " -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    recipe = re.search(r"(?s)```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"))[1]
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
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


@pytest.mark.skipif(not all(map(shutil.which, ["nginx", "openssl"])), reason="it needs nginx")
def test_the_hosting_recipe_works(own_server, tmp_path):
    name = "splendor.example.org"
    server = own_server(public_url=f"https://{name}")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with nginx(tmp_path, port, upstream=httpx.URL(server.url).port) as tls:
        # Both clients connect to loopback and only give the name.
        headers = {"Host": name, "Origin": f"https://{name}"}
        api, sni = f"https://127.0.0.1:{port}/api", {"sni_hostname": name}
        with httpx.Client(base_url=api, headers=headers, verify=tls, trust_env=False) as browser:
            about = browser.get("/about", extensions=sni)
            assert about.json()["share"] == {"url": f"https://{name}", "reach": "public"}
            assert about.headers["set-cookie"].endswith("; Secure")
            cookie = browser.headers["Cookie"] = about.headers["set-cookie"].partition(";")[0]
            table = browser.post("/tables", json={"seats": [me(), FRIEND]}, extensions=sni).json()
        with connect(
            f"wss://{name}/api/tables/{table['id']}/live",
            sock=socket.create_connection(("127.0.0.1", port)),
            ssl=tls,
            proxy=None,
            origin=headers["Origin"],
            additional_headers={"Cookie": cookie},
        ) as live:
            assert next_table(live)["host"]
            Person(server.url).do(table, "sit", name="Ben")
            assert next_table(live)["status"] == "playing"
