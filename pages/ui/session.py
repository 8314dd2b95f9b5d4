"""This visitor's workspace, and how widgets change it.

Every change happens in a callback, before the page is drawn. Widgets show the workspace and hold
no state of their own, so changing page or language loses nothing.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

from linreg import InputError, Note
from pages.ui import dataset as datasets
from pages.ui import links
from pages.ui.text import LANGUAGES
from pages.ui.workspace import Workspace


def workspace() -> Workspace:
    """Return the workspace. A new visitor's is opened from their link."""
    if "workspace" not in st.session_state:
        keys = {key: st.query_params.get_all(key) for key in st.query_params}
        _choose_language(keys.get("lang", [""])[-1])
        first = datasets.sample("step-bonus")
        space = Workspace(dataset=first, model=first.first_model())
        follow(space, keys)
        st.session_state["workspace"] = space
    found: Workspace = st.session_state["workspace"]
    return found


def follow(space: Workspace, keys: links.Keys, own: datasets.Dataset | None = None) -> None:
    for note in links.apply(space, keys, own):
        warn(note)


def _choose_language(asked: str) -> None:
    browser = (st.context.locale or "")[:2].lower()
    st.session_state["language"] = next(c for c in (asked, browser, "en") if c in LANGUAGES)
    if asked and asked not in LANGUAGES:
        why = Note("Choose one of: {choices}.", choices=list(LANGUAGES))
        warn(links.unused("lang", why))


def warn(note: Note) -> None:
    """Show a note at the top of the next page that is drawn."""
    st.session_state.setdefault("warnings", []).append(note)


def take_warnings() -> list[Note]:
    notes: list[Note] = st.session_state.pop("warnings", [])
    return notes


def attempt(change: Callable[..., object], *values: Any) -> None:
    """Make a change, or else say why it was refused."""
    try:
        change(*values)
    except InputError as error:
        warn(error.note)


def bind(key: str, value: Any, change: Callable[[Any], object]) -> dict[str, Any]:
    """Return the arguments that make a widget show `value`, and pass a new one to `change`."""
    st.session_state[key] = value

    def on_change() -> None:
        nonlocal value
        # Streamlit also reports a change when a widget's last value arrives after it has gone.
        if st.session_state[key] != value:
            value = st.session_state[key]
            attempt(change, value)

    return {"key": key, "on_change": on_change}


def open_own(dataset: datasets.Dataset) -> None:
    """Open the visitor's own table, with the settings of any link that was waiting for it."""
    space = workspace()
    if space.awaited is None:
        space.open(dataset)
    else:
        follow(space, space.awaited, dataset)
