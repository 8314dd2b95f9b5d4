"""Words: translating them, and escaping them for each medium.

`_` and `say` return plain text. Whatever may hold a user's own text goes through `markdown` or
`chart_text` on its way to the screen.
"""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import numpy as np
import streamlit as st

from linreg import Fit, Note
from linreg.arrays import Vector
from linreg.descent import Problem, Settings
from linreg.design import Design
from linreg.digits import MOST_EXTRA, figure

LANGUAGES = {"en": "English", "zh": "中文"}
CONVENTIONS = {"half-mse": "J = (1/2m) Σ(ŷ − y)²", "mse": "J = (1/m) Σ(ŷ − y)²"}

_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)


def language() -> str:
    return _spoken.get() or str(st.session_state.get("language", "en"))


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Fix the language, for work that runs outside the visitor's script."""
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    from babel.messages.pofile import read_po

    with (Path(__file__).parent / "locale" / f"{code}.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.string}


def say(note: Note) -> str:
    words = catalogue(language())
    return note.render(lambda template: words.get(template, template))


def _(template: str, /, **values: object) -> str:
    return say(Note(template, **values))


def markdown(text: str) -> str:
    """Return Markdown that shows the text as it is.

    Links, emoji and arrows are found after backslashes are removed, so an invisible word joiner
    breaks those up.
    """
    broken = re.sub(r"(?i)([:@](?=\S)|www(?=\.)|[-<>~](?=[-=>]))", "\\1\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", re.sub(r"\s+", " ", broken))


def chart_text(text: str) -> str:
    """Return the text as Plotly shows it unchanged. Keep it out of hover templates."""
    return html.escape(text, quote=False)


def loss_names() -> dict[str, str]:
    return {"squared": _("Least squares"), "absolute": _("Least absolute"), "minimax": _("Minimax")}


def optimizer_names() -> dict[str, str]:
    return {"plain": _("Plain descent"), "momentum": _("Momentum"), "adam": _("Adam")}


def outcome_names() -> dict[str, str]:
    return {
        "converged": _("converged"),
        "slow": _("slow"),
        "hovering": _("hovering"),
        "diverging": _("diverging"),
    }


def unusual_options(settings: Settings) -> list[str]:
    """Name the options that differ from plain descent on squared loss."""
    named = [
        settings.loss != "squared" and loss_names()[settings.loss],
        settings.optimizer != "plain" and optimizer_names()[settings.optimizer],
        settings.batch_size and _("batches of {size:,}", size=settings.batch_size),
        settings.decay and _("decay {decay:g}", decay=settings.decay),
    ]
    return [name for name in named if isinstance(name, str)]


def level(fit: Fit) -> str:
    return f"{100 * fit.confidence:g}%"


def term_names(design: Design) -> list[str]:
    return [_("intercept") if term.feature is None else term.name for term in design.terms]


def equation(design: Design, coefficients: Vector | Sequence[float], most: int = 6) -> str:
    """Write a fit in the data's own names, with enough digits to give the same line when typed."""
    values = np.asarray(coefficients, float)
    figures = faithful_figures(design, values)
    parts = []
    for term, shown in zip(design.terms, figures, strict=True):
        if term.feature is not None:
            origin = design.features[term.feature].origin
            days = origin and _(" (days from {date})", date=f"{origin:%Y-%m-%d}")
            parts.append(f"{shown} × {term.name}{days if days and term.power == 1 else ''}")
    if len(parts) > most:
        parts[most - 1 :] = ["…"]
    first, *rest = parts + figures[: design.intercept]
    signed = (f" − {part[1:]}" if part.startswith("-") else f" + {part}" for part in rest)
    return f"{design.target} = {re.sub('^-', '−', first)}{''.join(signed)}"


def faithful_figures(design: Design, values: Vector) -> list[str]:
    """With years or timestamps as x, terms cancel, and three digits would give another line."""
    if not np.abs(values).max() < 1e100:
        return [figure(value) for value in values]
    problem = Problem(design)
    terms = problem.summary[0] / np.sqrt(len(problem.summary[0]))
    allowed = max(problem.y_spread, np.abs(terms @ (values - problem.optimum)).max()) / 100
    for extra in range(MOST_EXTRA):
        figures = [figure(value, extra) for value in values]
        rounding = np.array([float(shown.replace(",", "")) for shown in figures]) - values
        if np.abs(terms @ rounding).max() <= allowed:
            break
    return figures
