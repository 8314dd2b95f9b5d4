"""The frame around every page: navigation, the toolbar, and refusals in place of tracebacks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from linreg import InputError, samples
from linreg.descent.loop import Progress
from pages.ui import links, server, session, toolbar
from pages.ui.data import overrides
from pages.ui.dataset import source_title
from pages.ui.text import _, language, markdown, say, speaking
from pages.ui.workspace import Workspace

HERE = Path(__file__).parent


def _navigate() -> "st.Page":
    server.prepare()
    session.workspace()
    titles = {
        "train": _("Train"),
        "data": _("Data"),
        "compare": _("Compare"),
        "analyze": _("Analyze"),
        "predict": _("Predict"),
        "check": _("Check my code"),
    }
    pages = [
        st.Page(HERE.parent / f"{name}.py", title=title, default=name == "train")
        for name, title in titles.items()
    ]
    st.session_state["routed"] = True
    return st.navigation(pages, position="top")


def run_page() -> None:
    page = _navigate()
    st.set_page_config(f"{page.title} · Linreg Lab", str(HERE / "icon.svg"), layout="wide")
    st.session_state["page"] = page.url_path
    st.logo(HERE / "logo.svg")
    with refusals():
        page.run()


def open_page() -> Workspace:
    """Draw the top of a page, and return the visitor's workspace."""
    # On a fresh server, Streamlit runs a directly linked page without going through app.py.
    if not st.session_state.pop("routed", False):
        _navigate()
        st.rerun()
    space = session.workspace()
    st.html(HERE / "shell.css")
    toolbar.show(space)
    with st.container(key="warnings"):
        show_warnings()
        overrides.show_held()
    if space.awaited is not None:
        _ask_for_file(space, space.awaited)
        st.stop()
    return space


def _ask_for_file(space: Workspace, keys: links.Keys) -> None:
    source = keys.get("from", [""])[-1]
    if source not in samples.SAMPLES:
        st.info(_("This link was made with a file that it does not hold. Upload that file above."))
        return
    st.info(
        _(
            "This link was made with an edited copy of “{title}”, and does not hold the edits. "
            "Upload that copy above, or go on without them.",
            title=source_title(source),
        )
    )
    unedited = keys | {"data": [source]}
    st.button(_("Open the unedited sample"), on_click=session.follow, args=(space, unedited))


def answer(sentence: str, more: str) -> None:
    """Put the answer first, in bold, and what explains it after."""
    st.markdown(f"**{markdown(sentence)}** {markdown(more)}")


def show_warnings() -> None:
    for note in session.take_warnings():
        st.warning(markdown(say(note)))


@contextmanager
def refusals() -> Iterator[None]:
    """Show an InputError as a message, and go on after the block."""
    try:
        yield
    except InputError as error:
        refuse(error)


def refuse(error: InputError) -> None:
    st.error(markdown(say(error.note)))


@contextmanager
def progress() -> Iterator[Progress]:
    """Give a long run a progress bar. Drawing it also lets a changed control stop the run."""
    place = st.empty()

    def show(share: float) -> None:
        place.progress(share, _("Running…"))

    try:
        yield show
    finally:
        place.empty()


def download_button(label: str, file_name: str, build: Callable[[], bytes | str]) -> None:
    """Offer a file that is built on the click. `build` may use the workspace, but not Streamlit."""
    code = language()

    def contents() -> bytes | str:
        with speaking(code):
            return build()

    icon = ":material/download:"
    st.download_button(label, contents, file_name, on_click="ignore", icon=icon, key=file_name)
