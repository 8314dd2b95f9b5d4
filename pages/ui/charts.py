"""How every chart reaches the browser: through our own component.

Unlike `st.plotly_chart`, it keeps its zoom, reports drags, and needs only one copy of Plotly.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import orjson
import streamlit as st

from pages.ui import component, links, session
from pages.ui.figures import Figure
from pages.ui.text import _, language
from pages.ui.workspace import Workspace

Message = dict[str, Any]


def to_json(value: Any) -> str:
    """Write figures with their arrays. A number that is not finite becomes a gap."""
    return orjson.dumps(value, _listed, orjson.OPT_SERIALIZE_NUMPY).decode()


def _listed(array: Any) -> Any:
    """orjson leaves the arrays that are not contiguous, or not of numbers, to this."""
    return np.asarray(array).tolist()


def mount(
    module: str, key: str, data: dict[str, Any], receive: Callable[[Message], object] | None = None
) -> None:
    """Draw `data` with one of the browser's modules, which may send messages to `receive`."""
    answered = f"{key}-answered"

    def on_message() -> None:
        message = st.session_state[key].get("message")
        is_new = isinstance(message, dict) and message.get("id") != st.session_state[answered]
        if receive and is_new:
            st.session_state[answered] = message.get("id")
            session.attempt(receive, message)

    values = {"answered": st.session_state.setdefault(answered, ""), "content": to_json(data)}
    component.run(module, key, values, on_message)


def chart_words() -> dict[str, str]:
    return {
        "save": _("Save as an image"),
        "zoomIn": _("Zoom in"),
        "zoomOut": _("Zoom out"),
        "reset": _("Reset the view"),
    }


def show(
    figure: Figure,
    *,
    key: str,
    alt: str,
    height: int = 340,
    handles: list[dict[str, Any]] | None = None,
    receive: Callable[[Message], object] | None = None,
) -> None:
    """Draw a figure. `alt` says in plain text what it shows.

    Each handle is a point {id, x, y, label, colour} that can be dragged or moved by arrow keys.
    With handles, `receive` gets gestures in order as the values of {set: …}: {move: {id, x, y,
    gesture}}, {release: true}, {remove: id} for Delete or a double click on a handle, and
    {click: {x, y}} for a click elsewhere. Without, it gets {pick: customdata} for a clicked point.
    """
    data = {"figure": figure, "alt": alt, "height": height, "words": chart_words()}
    mount("chart", key, data | {"handles": handles, "listens": bool(receive)}, receive)


def keep_address(space: Workspace, key: str = "address") -> None:
    """Keep the address bar a link to what is on the screen, so that a reload loses nothing."""
    labels = {"upload": _("Upload"), "pages": _("Pages")}
    data = {"query": links.address(space, language()), "language": language(), "labels": labels}
    mount("address", key, data)
