"""Stock Firefox, driven through WebDriver BiDi. Playwright drives only its own patched build."""

import itertools
import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

PATIENCE_SECONDS = 90
PREFERENCES = {
    "security.fileuri.strict_origin_policy": True,  # as users have it; automation turns it off
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "intl.accept_languages": "en-US",
}


class Tab:
    def __init__(self, socket):
        self.socket, self.ids = socket, itertools.count()
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(PATIENCE_SECONDS))
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.context}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"]

    def choose_file(self, path):
        element = {"sharedId": self.evaluate("document.querySelector('[type=file]')")["sharedId"]}
        self.send("input.setFiles", context=self.context, element=element, files=[str(path)])

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r})?.innerText ?? ''")["value"]

    def expect_text(self, selector, text):
        wait_for(lambda: text in self.text(selector), lambda: self.text("body"))


def wait_for(condition, describe):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, describe()
        time.sleep(0.1)


@contextmanager
def firefox(profile):
    program = (
        os.environ.get("DTREE_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    )
    if not program:
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("Firefox is not on PATH, and DTREE_FIREFOX is not set")
    lines = [f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            note = profile / "WebDriverBiDiServer.json"
            wait_for(lambda: note.exists() and note.stat().st_size, lambda: "Firefox did not start")
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(note.read_text()))
            with connect(address, proxy=None, open_timeout=PATIENCE_SECONDS) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
