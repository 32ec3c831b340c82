"""A real `levelbook serve`, on a free port of this machine."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parent.parent
LEVELBOOK = (sys.executable, str(ROOT / "manage.py"))
DEMO_PASSWORD = "demo pass phrase"
fetch = build_opener(ProxyHandler({})).open


def environment(data):
    inherited = {key: value for key, value in os.environ.items() if key != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"LEVELBOOK_DATA": str(data), "LEVELBOOK_DEMO_PASSWORD": DEMO_PASSWORD}


class Server:
    def __init__(self, folder, *arguments, command=LEVELBOOK, settings=None):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.data, self.log = folder / "data", folder / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", str(self.port), *arguments],
                env=environment(self.data) | (settings or {}),
                cwd=folder,
                stdout=log,
                stderr=log,
            )

    @property
    def output(self):
        return self.log.read_text()

    def __enter__(self):
        for _ in range(600):
            try:
                fetch(f"{self.url}/healthz", timeout=30).close()
            except OSError:
                assert self.process.poll() is None, self.output
                time.sleep(0.1)
            else:
                return self
        self.process.terminate()
        raise AssertionError(f"The server never answered: {self.output}")

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(30)
        assert "Traceback" not in self.output, self.output
