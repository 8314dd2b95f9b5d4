"""The one component that runs our scripts in the browser. It imports nothing that is slow."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from uuid import uuid4

import streamlit as st
from streamlit.components.v1 import declare_component

BROWSER = Path(__file__).parent / "browser"
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
LOADER = (BROWSER / "loader.js").read_text(encoding="utf-8")


@cache
def _versions() -> tuple[str, str]:
    scripts = b"".join(path.read_bytes() for path in sorted(BROWSER.iterdir()))
    return hashlib.sha256(scripts).hexdigest()[:10], version("plotly").replace(".", "-")


def _component() -> tuple[Callable[..., object], dict[str, str]]:
    """Return the component, and where its scripts are served. A new version has a new address."""
    if "component" not in st.session_state:
        ours, theirs = _versions()
        scripts = declare_component(f"scripts-{ours}", path=BROWSER).name
        plotly = declare_component(f"plotly-{theirs}", path=PLOTLY.parent).name
        addresses = {
            "scripts": f"component/{scripts}/",
            "plotly": f"component/{plotly}/{PLOTLY.name}",
            "visit": uuid4().hex,
        }
        st.session_state["component"] = (
            st.components.v2.component("linreg", js=LOADER, isolate_styles=False),
            addresses,
        )
    found: tuple[Callable[..., object], dict[str, str]] = st.session_state["component"]
    return found


def run(
    module: str, key: str, values: dict[str, object], on_message: Callable[[], None] | None = None
) -> None:
    """Run one of the browser's modules. Its `content` is a value written as JSON."""
    component, addresses = _component()
    component(key=key, data=addresses | values | {"module": module}, on_message_change=on_message)


def load_plotly() -> None:
    """Have the browser fetch and parse Plotly, which takes it about a second."""
    run("prepare", "prepare", {"content": "null"})
