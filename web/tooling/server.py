"""A static server on loopback that, like GitHub Pages, sends no special headers."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from time import sleep
from typing import Any

from web.tooling.environment import DIST


@contextmanager
def serving(folder: Path, port: int = 0, prefix: str = "/") -> Iterator[str]:
    """Serve the folder under a path, on any free port by default, and give its address."""

    class Handler(SimpleHTTPRequestHandler):
        # The Windows registry may call scripts plain text, which service workers refuse.
        extensions_map = dict.fromkeys((".js", ".mjs"), "text/javascript")

        def __init__(self, *arguments: Any) -> None:
            with suppress(ConnectionError):  # a closed tab is no fault
                super().__init__(*arguments, directory=str(folder))

        def do_GET(self) -> None:
            if not self.path.startswith(prefix):
                return self.send_error(404)
            self.path = self.path[len(prefix) - 1 :]
            return super().do_GET()

        def log_message(self, format: str, *arguments: Any) -> None:
            """Stay quiet."""

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{prefix}"
        finally:
            server.shutdown()


def main(port: str = "8000") -> None:
    try:
        with serving(DIST / "site", int(port)) as address, suppress(KeyboardInterrupt):
            print(f"Open {address} in a browser. Ctrl+C stops the server.", flush=True)
            while True:
                sleep(3600)
    except (OSError, ValueError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {port}: {error}. Name another: python3 build.py serve 8080")


if __name__ == "__main__":
    main(*sys.argv[1:])
