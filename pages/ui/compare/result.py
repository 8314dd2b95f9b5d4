"""What a view has to show, and how it waits for long work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from linreg import InputError
from linreg.descent.loop import Progress
from pages.ui import jobs
from pages.ui.figures import Figure
from pages.ui.jobs import Value
from pages.ui.tables import Table
from pages.ui.text import _
from pages.ui.workspace import Workspace

PATIENCE = 0.25


@dataclass(frozen=True)
class Result:
    """Each chart comes with words that say what it shows. `below` draws any widgets after them."""

    answer: str = ""
    lesson: str = ""
    charts: Sequence[tuple[Figure, str]] = ()
    table: Table | None = None
    below: Callable[[], object] | None = None
    progress: float | None = None
    refusal: InputError | None = None


class UnfinishedError(Exception):
    def __init__(self, share: float) -> None:
        self.share = share


def finished(space: Workspace, name: str, key: object, work: Callable[[Progress], Value]) -> Value:
    """Return a job's result. While it runs, the view is left, and the browser asks for it again."""
    job = jobs.job(space, name, key, work)
    if (value := job.result(PATIENCE)) is None:
        raise UnfinishedError(job.share)
    return value


def attempted(view: Callable[[Workspace], Result], space: Workspace) -> Result:
    """Return the view's result, or else its progress or why it was refused."""
    try:
        return view(space)
    except UnfinishedError as work:
        return Result(_("Running…"), progress=work.share)
    except InputError as error:
        return Result(refusal=error)
