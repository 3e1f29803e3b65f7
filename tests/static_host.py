"""Serves a built site as a plain static host does, under a sub-path on loopback."""

import base64
import hashlib
import mimetypes
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

FOLDER = "/games/splendor/"


class StaticHost(ThreadingHTTPServer):
    """A context manager. It sends `changed[path]` in place of a file, and None means a 404."""

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site, self.changed, self.requested = site, {}, []
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + FOLDER

    def read(self, path):
        file = self.site / path
        return self.changed.get(path, file.read_bytes() if file.is_file() else None)

    def publish(self, files):
        """Replaces files, and their hashes in the service worker, as a new version does."""
        worker = self.read("site-worker.js")
        for path, content in files.items():
            before = _hash(self.read(path))
            assert before in worker
            worker = worker.replace(before, _hash(content))
        self.changed |= files | {"site-worker.js": worker}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def _hash(content):
    return base64.b64encode(hashlib.sha256(content).digest())


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path).path
        path = address.removeprefix(FOLDER) or "index.html"
        self.server.requested.append(path)
        content = self.server.read(path) if address.startswith(FOLDER) else None
        if content is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/plain")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return self.wfile.write(content)

    def log_message(self, *_):
        pass
