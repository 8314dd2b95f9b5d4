"""Time jobs side by side, and print one row for each comparison."""

import statistics
import time
from collections.abc import Callable


def race(*jobs: Callable[[], object], rounds: int = 5) -> list[float]:
    """Return each job's median seconds. Jobs take turns, so they share the machine's moods."""
    seconds: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, seconds, strict=True):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in seconds]


def report(job: str, ours: float, peer: float, target: float) -> None:
    """Print both times, and how many times faster we are beside how many we should be."""
    verdict = "met" if peer / ours >= target else "MISSED"
    print(
        f"{job}: {ours * 1e3:,.2f} ms against {peer * 1e3:,.2f} ms, "
        f"{peer / ours:.2f}× (target {target:g}×, {verdict})",
        flush=True,
    )
