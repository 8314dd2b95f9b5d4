"""Share: a link and a QR code that reopen this page as it is."""

from dataclasses import replace

import streamlit as st

from linreg import InputError
from pages.ui import links
from pages.ui.text import _, language, markdown, say
from pages.ui.workspace import Workspace

# A denser code cannot be scanned from a slide, and a QR code holds at most 2,953 bytes.
LONGEST_IN_QR = 1_800


def show(space: Workspace) -> None:
    menu = st.popover(_("Share"), key="share", on_change="rerun")
    if menu.open:
        with menu:
            _contents(space)


def _contents(space: Workspace) -> None:
    import segno

    top = st.container()
    labels = {
        "data": _("Dataset"),
        "alpha": _("Learning rate"),
        "iterations": _("Iterations"),
        "w": _("Initial w"),
        "b": _("Initial b"),
        "standardize": _("Standardize"),
        "convention": _("Loss convention"),
        "more": _("More options"),
        "advice": _("Remedies and experiments"),
    }
    hidden = st.pills(
        _("Hide for a lesson"),
        labels,
        selection_mode="multi",
        default=[key for key in labels if key in space.hidden],
        format_func=labels.__getitem__,
    )
    shared = replace(space, hidden=frozenset(hidden))
    query = links.query(shared, language())
    with top:
        if space.awaited is None and not links.is_named(space.dataset):
            if st.checkbox(_("Put the chosen columns of my table into the link")):
                try:
                    query = links.query(shared, language(), with_table=True)
                    st.caption(_("Anyone who has the link can read these columns."))
                except InputError as error:
                    st.warning(markdown(say(error.note)))
            else:
                st.caption(_("The link holds no data. Whoever opens it is asked for the file."))
        slash = "" if st.session_state["page"] else "/"
        link = f"{(st.context.url or '').rstrip('/')}{slash}?{query}"
        st.code(link, language=None, wrap_lines=True, height="content" if len(link) < 400 else 110)
        if len(link) <= LONGEST_IN_QR:
            code = segno.make(link, error="l").png_data_uri(scale=6)
            st.image(code, width=240, alt=_("QR code of the link"))
        else:
            st.caption(_("This link is too long for a QR code."))
