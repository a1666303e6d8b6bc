"""The far side of processes.py: get ready once, then give each job a process of its own.

It is told only the name of each job's folder, so no job can find another's code in memory.
"""

import gc
import json
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import IO, Any, NoReturn

from guessing.sandbox import confinement

Handler = Callable[[Any], Iterable[Any]]
Serve = Callable[[Handler], None]

JOB, RECORDS, SCRATCH = "job.json", "records.jsonl", "scratch"
MEMORY = 600_000_000  # so that a job and its parent fit in the 768 MB that Gradescope gives
FILE_SIZE = 100_000_000


def main() -> None:
    """`service` names a function that gets ready and then calls `serve(handler)`."""
    orders, replies = (os.fdopen(os.dup(n), mode, 1, "utf-8") for n, mode in ((0, "r"), (1, "w")))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    settings = json.loads(orders.readline())
    module, function = settings["service"].split(":")
    worker = Worker(orders, replies, settings["seconds"])
    serve = worker.fork_for_each if settings["forks"] and hasattr(os, "fork") else worker.do_one
    try:
        confinement.prepare()
        getattr(import_module(module), function)(settings["setup"], serve)
    except Exception as error:
        worker.say(error=str(error) or repr(error))
    os._exit(0)


class Worker:
    def __init__(self, orders: IO[str], replies: IO[str], seconds: int) -> None:
        self.orders, self.replies, self.seconds = orders, replies, seconds

    def say(self, **message: object) -> None:
        self.replies.write(json.dumps(message) + "\n")

    def fork_for_each(self, handler: Handler) -> None:
        gc.freeze()  # or each child would copy every page that the collector looks at
        parent, child = os.getppid(), 0

        def leave_if_orphaned(*_: object) -> None:
            if os.getppid() != parent:
                with suppress(OSError):
                    os.killpg(child, signal.SIGKILL) if child else None
                os._exit(1)

        signal.signal(signal.SIGALRM, leave_if_orphaned)
        signal.setitimer(signal.ITIMER_REAL, 0.2, 0.2)
        for order in self.orders:
            if not (child := os.fork()):
                os.setpgid(0, 0)
                self._do(handler, Path(json.loads(order)))
            _, status = os.waitpid(child, 0)
            with suppress(OSError):
                os.killpg(child, signal.SIGKILL)  # anything that it started, where it could
            child = 0
            self.say(ended=status)

    def do_one(self, handler: Handler) -> None:
        folder = Path(json.loads(self.orders.readline()))
        line = os.dup(self.orders.fileno())
        watch = threading.Thread(target=lambda: (os.read(line, 1), os._exit(1)), daemon=True)
        watch.start()  # the line closes when our parent is gone
        self._do(handler, folder, once=True)

    def _do(self, handler: Handler, folder: Path, once: bool = False) -> NoReturn:
        try:
            job = json.loads((folder / JOB).read_bytes())
            with (folder / RECORDS).open("ab", buffering=0) as records:
                os.chdir(folder / SCRATCH)
                tempfile.tempdir = str(folder / SCRATCH)
                _limit(self.seconds)
                confinement.confine(folder / SCRATCH)
                self.say(pid=os.getpid(), once=once)  # only now can a failure be the job's
                self.orders.close()
                self.replies.close()
                for record in handler(job):
                    records.write(json.dumps(record).encode() + b"\n")
        finally:
            os._exit(0)


def _limit(seconds: int) -> None:
    """The parent watches time and memory everywhere; these act at once, and without it."""
    if sys.platform == "win32":
        return
    import resource

    limits = {
        resource.RLIMIT_CPU: seconds + 3 + int(sum(os.times()[:2])),
        resource.RLIMIT_FSIZE: FILE_SIZE,
        resource.RLIMIT_CORE: 0,
    }
    with suppress(OSError):
        pages = int(Path("/proc/self/statm").read_bytes().split()[0])
        limits[resource.RLIMIT_AS] = pages * resource.getpagesize() + MEMORY
    for kind, most in limits.items():
        with suppress(ValueError, OSError):  # it is already lower
            resource.setrlimit(kind, (most, most))
