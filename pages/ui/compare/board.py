"""Compare's tabs and the chosen view's result, sent to the browser as one element.

Each of Streamlit's own elements costs the browser a redraw, which is most of a view's time.
"""

from collections.abc import Callable, Mapping
from functools import partial

from pages.ui import charts, links, shell
from pages.ui.compare.result import Result, attempted
from pages.ui.compare.runs import chosen_scaling
from pages.ui.text import _, language
from pages.ui.workspace import Workspace

Views = Mapping[str, tuple[str, Callable[[Workspace], Result]]]

SCALABLE = ("rates", "sweep", "optimizers", "batches")


def show(space: Workspace, views: Views) -> None:
    """Draw the chosen one of the views, which are given by name as a title and a function."""
    name = space.view.get("view", "")
    name = name if name in views else "pinned" if space.pinned else "rates"
    result = attempted(views[name][1], space)
    words = {"views": _("What to compare"), "standardize": _("Standardize")}
    content = {
        "words": words | {"running": _("Running…")} | charts.chart_words(),
        "views": [(key, title) for key, (title, _view) in views.items()],
        "chosen": name,
        "scaled": chosen_scaling(space).standardize if name in SCALABLE else None,
        "query": links.address(space, language()),
        "answer": result.answer,
        "lesson": result.lesson,
        "progress": result.progress,
        "charts": [{"figure": figure, "alt": alt} for figure, alt in result.charts],
        "table": result.table,
    }
    charts.mount("board", "board", content, partial(_receive, space, views))
    if result.refusal:
        shell.refuse(result.refusal)
    if result.below:
        with shell.refusals():
            result.below()


def _receive(space: Workspace, views: Views, message: charts.Message) -> None:
    for change in message.get("set", {}).items():
        match change:
            case "view", str(name) if name in views:
                space.view["view"] = name
            case "scaled", bool(on):
                space.view["scaled"] = links.written(on)
