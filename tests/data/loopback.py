"""A file server on this machine that can resume, and can be told to fail."""

import re
import threading
import zlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import patch


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.ranges.append(self.headers["Range"])
        if server.errors:
            return self.send_error(server.errors.pop())
        if (content := server.files.get(self.path[1:])) is None:
            return self.send_error(404)
        tag = f'"{zlib.crc32(content)}"'
        resumes = server.resumes and self.headers["Range"] and self.headers.get("If-Range", tag) == tag
        start = int(re.search(r"\d+", self.headers["Range"])[0]) if resumes else 0
        self.send_response(416 if start >= len(content) else 206 if resumes else 200)
        if start >= len(content):
            self.send_header("Content-Range", f"bytes */{len(content)}")
        self.send_header("ETag", tag)
        self.send_header("Content-Type", "text/html" if content.startswith(b"<html") else "application/data")
        self.send_header("Content-Length", str(len(content[start:])))
        self.end_headers()
        self.wfile.write(content[start : server.stop_at][: server.most_bytes])

    def log_message(self, *args):
        pass


@contextmanager
def serve(files, tls=None):
    """`errors` are statuses to answer with first, and `most_bytes` cuts each answer off."""
    with (
        HTTPServer(("127.0.0.1", 0), Handler) as server,
        patch.dict("os.environ", no_proxy="127.0.0.1"),
        patch("mao_yolo.core.downloads._PAUSE_SECONDS", 0),
    ):
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.errors, server.most_bytes = [], None
        server.files, server.ranges, server.resumes, server.stop_at = files, [], True, None
        server.url = f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()
