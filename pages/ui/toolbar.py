"""The row at the top of every page: data, columns, sharing and language."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from linreg import InputError, Note, limits, samples
from linreg.reading import kind_of
from pages.ui import charts, session, share
from pages.ui import dataset as datasets
from pages.ui.data import opening
from pages.ui.dataset import GENERATED, OWN, Dataset, dataset_title, source_title
from pages.ui.text import LANGUAGES, _, language
from pages.ui.workspace import Workspace


def show(space: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"):
        if "data" not in space.hidden or space.awaited is not None:
            _picker(space)
            uploader("upload", _("Upload"), opening.open_file)
        if "data" not in space.hidden and space.awaited is None:
            menu = st.popover(_("Columns"), key="columns", on_change="rerun")
            if menu.open:
                with menu:
                    model_controls(space, "menu")
        with st.container(key="privacy"):
            st.caption(_("Uploads stay in memory for your visit: never saved, never shared."))
        share.show(space)
        other = next(code for code in LANGUAGES if code != language())
        switch = partial(st.session_state.update, language=other)
        st.button(LANGUAGES[other], key="switch-language", type="tertiary", on_click=switch)
        charts.keep_address(space)


def _picker(space: Workspace) -> None:
    """List the samples, and whatever the visitor uploaded or edited, so that none of it is lost."""
    kept: dict[str, tuple[Dataset, datasets.Model]] = st.session_state.setdefault("kept", {})
    data, current = space.dataset, None if space.awaited else space.dataset.source
    if current and (data.source == OWN or data.standing_edits):
        current = f"kept {data.source}"
        kept[current] = data, space.model
    titles = {key: dataset_title(dataset) for key, (dataset, _model) in kept.items()}
    titles |= {source: source_title(source) for source in (*samples.SAMPLES, GENERATED)}

    def pick(source: str | None) -> None:
        if source in kept:
            space.open(*kept[source])
        elif source == GENERATED:
            space.open(datasets.generated(samples.Recipe()))
        elif source:
            space.open(datasets.sample(source))

    st.selectbox(
        _("Dataset"),
        titles,
        format_func=titles.__getitem__,
        placeholder=_("Choose a dataset"),
        label_visibility="collapsed",
        filter_mode=None,
        width=230,
        **session.bind("dataset", current, pick),
    )


def uploader(name: str, label: str, receive: Callable[[str, bytes], object]) -> None:
    """Pass an uploaded file's name and bytes on, and let Streamlit drop its own copy."""
    count = st.session_state.get(f"{name}-count", 0)

    def take() -> None:
        file = st.session_state[f"{name}-{count}"]
        st.session_state[f"{name}-count"] = count + 1
        if file is None:
            return
        context = get_script_run_ctx()
        if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
        try:
            receive(file.name, file.getvalue())
        except InputError as error:
            session.warn(Note("{file} was not opened. {why}", file=file.name, why=error.note))

    with st.container(key=f"uploader-{name}", width="content"):
        st.file_uploader(label, key=f"{name}-{count}", on_change=take, label_visibility="collapsed")


def model_controls(space: Workspace, place: str) -> None:
    model, frame = space.model, space.dataset.table.frame
    kinds = {name: kind_of(frame[name]) for name in frame.columns}
    labels = {name: space.label(name) for name in kinds}
    st.selectbox(
        _("Target"),
        [name for name, kind in kinds.items() if kind == "number"],
        format_func=labels.__getitem__,
        placeholder=_("Choose a column"),
        **session.bind(f"{place}-y", model.target, lambda y: space.choose(model.predicting(y))),
    )

    def change(field: str, value: object) -> None:
        if isinstance(value, list):
            value = tuple(name for name in kinds if name in value)
        space.choose(replace(space.model, **{field: value}))  # type: ignore[arg-type]

    st.multiselect(
        _("Features"),
        [name for name in kinds if name != model.target],
        format_func=labels.__getitem__,
        placeholder=_("Choose a column"),
        wrap=True,
        **session.bind(f"{place}-x", list(model.features), partial(change, "features")),
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        degree = session.bind(f"{place}-degree", model.degree, partial(change, "degree"))
        st.number_input(_("Degree"), 1, limits.DEGREE, width=140, **degree)
        intercept = session.bind(f"{place}-b", model.intercept, partial(change, "intercept"))
        st.toggle(_("Intercept"), **intercept)
