"""A real `levelbook serve` on the benchmark's database, on loopback."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

from harness.postgres import free_port
from harness.processes import children_of

ROOT = Path(__file__).parent.parent
SERVE = (sys.executable, "manage.py", "serve")


@contextmanager
def serving(path: str, headers: dict[str, str]) -> Iterator[tuple[int, int]]:
    """Start the server, and yield its port and process id as soon as it has sent the page at `path`."""
    port = free_port()
    with subprocess.Popen([*SERVE, "--port", str(port)], cwd=ROOT, stdout=subprocess.DEVNULL) as server:
        try:
            _wait_for(port, path, headers)
            yield port, server.pid
        finally:
            server.terminate()


def _wait_for(port: int, path: str, headers: dict[str, str]) -> None:
    for _ in range(3000):
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        try:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            response.read()
        except ConnectionError:
            time.sleep(0.01)
        else:
            assert response.status == 200, response.status
            return
        finally:
            connection.close()
    raise TimeoutError("The server never answered.")


def megabytes(pid: int) -> float:
    """Return the resident memory of a process and its descendants. Shared pages count in each."""
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    processes = [tuple(map(int, line.split())) for line in listed.splitlines()]

    def kibibytes(root: int) -> int:
        own = sum(size for each, _, size in processes if each == root)
        return own + sum(kibibytes(each) for each, parent, _ in processes if parent == root)

    return kibibytes(pid) * 1024 / 1e6


def processor_seconds(pid: int) -> float:
    """Return the processor time that a process and its descendants have used. It needs Linux."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    own = (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
    return own + sum(map(processor_seconds, children_of(pid)))


def stolen_seconds() -> float:
    """Return how long a virtual machine's cores have waited for their host. It needs Linux."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")
