"""Long work beside the script, so that the live view can show progress and stay responsive.

Streamlit does not interrupt a running fragment, so the work runs in a thread and the view asks
again until it is done. Work that nobody has asked about lately stops itself.
"""

import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from threading import Thread
from typing import Any, Generic, TypeVar

from linreg.descent.loop import Progress
from pages.ui.workspace import Workspace

Value = TypeVar("Value")

FORGOTTEN_AFTER = 3


class Job(Generic[Value]):
    def __init__(self, key: object, work: Callable[[Progress], Value]) -> None:
        self.key, self.share, self.asked_at = key, 0.0, time.monotonic()
        self.future: Future[Value] = Future()
        Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[Progress], Value]) -> None:
        try:
            self.future.set_result(work(self._report))
        except CancelledError:
            self.future.cancel()
        except Exception as error:
            self.future.set_exception(error)

    def _report(self, share: float) -> None:
        self.share = share
        if time.monotonic() > self.asked_at + FORGOTTEN_AFTER:
            raise CancelledError

    def stop(self) -> None:
        self.asked_at = -FORGOTTEN_AFTER

    def result(self, patience: float) -> Value | None:
        """Return the result, or None if it takes longer than so many seconds more."""
        self.asked_at = time.monotonic()
        wait([self.future], patience)
        return self.future.result() if self.future.done() and not self.future.cancelled() else None


def _jobs(space: Workspace) -> dict[str, Job[Any]]:
    return space.derived("jobs", None, dict)


def job(space: Workspace, name: str, key: object, work: Callable[[Progress], Value]) -> Job[Value]:
    """Return the visitor's job of this name, and start it anew if its key has changed."""
    jobs = _jobs(space)
    if name not in jobs or jobs[name].key != key or jobs[name].future.cancelled():
        stop(space, name)
        jobs[name] = Job(key, work)
    return jobs[name]


def stop(space: Workspace, *names: str) -> None:
    for name in _jobs(space).keys() & names:
        _jobs(space).pop(name).stop()
