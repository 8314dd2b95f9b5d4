"""The controls that override how a file is read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any
from weakref import ref

import pandas as pd
import streamlit as st

from linreg.guess import suspected_code
from linreg.reading import ReadOptions, kind_of
from linreg.reading.workbook import is_workbook
from pages.ui import session
from pages.ui.data import opening
from pages.ui.data.opening import Request
from pages.ui.text import _, markdown, say
from pages.ui.workspace import Workspace

ENCODINGS = (
    "utf-8",
    "utf-16",
    "utf-32",
    "gb18030",
    "big5",
    "cp932",
    "cp949",
    "cp1250",
    "cp1251",
    "cp1252",
)
DETECT, WIDTH, LAST_LINE = "", 158, 100_000_000


def kind_names() -> dict[str, str]:
    return {"number": _("Number"), "date": _("Date"), "category": _("Category"), "text": _("Text")}


def choices() -> dict[str, dict[str, str]]:
    """The usual values of each override, with their names."""
    marks = {
        ",": _("Comma"),
        ";": _("Semicolon"),
        "\t": _("Tab"),
        "|": _("Vertical bar"),
        " ": _("Spaces"),
    }
    return {
        "encoding": {name: name for name in ENCODINGS},
        "separator": marks,
        "decimal": {".": _("Point"), ",": _("Comma")},
        "date_order": {"day-first": _("Day first"), "month-first": _("Month first")},
    }


def show_held() -> None:
    """Say why a file was not read, on any page, and offer other ways to read it."""
    held = opening.held()
    if held is None:
        return
    with st.container(border=True):
        st.warning(markdown(say(held.why)))
        if held.request.raw and not held.costs_edits:
            with st.expander(_("Read it another way")):
                _controls("held", held.request, ReadOptions(), held.sheets)
        with st.container(horizontal=True):
            if held.costs_edits:
                go_on = partial(opening.read, held.request, drop_edits=True)
                st.button(_("Drop those edits"), key="drop-edits", on_click=go_on)
            st.button(_("Cancel"), key="dismiss", on_click=opening.dismiss)


def show_undecided(space: Workspace) -> None:
    """Ask about what the reader could not decide. One answer settles every such column."""
    request = opening.request_of(space.dataset)
    examples = {"decimal": {".": "1,234.5", ",": "1.234,5"}}
    examples["date_order"] = {"day-first": "31/12/2024", "month-first": "12/31/2024"}
    for option, values in examples.items():
        notes = [each.note for each in space.dataset.table.undecided if each.option == option]
        if not notes:
            continue
        more = _("Other columns like it: {count:,}.", count=len(notes) - 1) if notes[1:] else ""
        st.warning(markdown(f"{say(notes[0])} {more}"))
        with st.container(horizontal=True):
            for value, example in values.items():
                choose = partial(opening.read, request.overriding(option, value))
                label = f"{choices()[option][value]} ({example})"
                st.button(label, key=f"settle-{value}", on_click=choose)


def show_suspected_code(space: Workspace) -> None:
    """Offer to count a number such as -999 as missing. It is never done unasked."""
    data = space.dataset
    kept = st.session_state.get("suspected")
    if kept is None or kept[0]() is not data.table:
        kept = st.session_state["suspected"] = ref(data.table), suspected_code(data.table)
    if kept[1] is None:
        return
    code, columns = kept[1]
    doubt = _(
        "{code} lies far from the other values in {columns}. It may stand for a missing value.",
        code=code,
        columns=columns,
    )
    codes = (*data.overrides.get("missing", ()), code)
    accept = partial(opening.read, opening.request_of(data).overriding("missing", codes))
    st.warning(markdown(doubt))
    st.button(_("Count {code} as missing", code=code), key="accept-code", on_click=accept)


def show(space: Workspace) -> None:
    """Each column's type and, for a file, every override."""
    data = space.dataset
    title = _("Reading options and column types") if data.raw else _("Column types")
    panel = st.expander(title, key="reading", on_change="rerun")
    if not panel.open:
        return
    with panel:
        if data.raw:
            request = opening.request_of(data)
            _controls("read", request, data.table.options, data.table.sheets)
            _type_control(request, data.table.frame)
        _types(space)


def _controls(place: str, request: Request, found: ReadOptions, sheets: Sequence[str]) -> None:
    def bound(option: str, value: Any, read: Callable[[Any], Any]) -> dict[str, Any]:
        def change(new: Any) -> None:
            opening.read(request.overriding(option, read(new)))

        return session.bind(f"{place}-{option}", value, change) | {"width": WIDTH}

    def select(option: str, label: str, named: Mapping[str, str], *, typed: bool = False) -> None:
        value, detected = request.overrides.get(option, DETECT), asdict(found)[option]
        auto = _("Auto")
        if detected and not value:
            auto = _("Auto: {value}", value=named.get(detected, detected))
        names = {DETECT: auto, **named} | ({value: named.get(value, value)} if value else {})
        st.selectbox(
            label,
            names,
            format_func=lambda each: names.get(each, each),
            accept_new_options=typed,
            **bound(option, value, lambda new: new or None),
        )

    with st.container(horizontal=True):
        if is_workbook(request.raw):
            select("sheet", _("Sheet"), {name: name for name in sheets})
        else:
            select("encoding", _("Encoding"), choices()["encoding"], typed=True)
            select("separator", _("Separator"), choices()["separator"], typed=True)
        select("decimal", _("Decimal mark"), choices()["decimal"])
        select("date_order", _("Date order"), choices()["date_order"])
        st.number_input(
            _("Header line (0: none)"),
            0,
            LAST_LINE,
            value=None,
            placeholder=_("Auto")
            if found.header is None
            else _("Auto: {value}", value=found.header),
            **bound("header", request.overrides.get("header"), lambda line: line),
        )
        st.text_input(
            _("Missing-value codes"),
            placeholder="-200; -999",
            max_chars=200,
            **bound("missing", "; ".join(request.overrides.get("missing", ())), _codes),
        )


def _codes(text: str) -> tuple[str, ...] | None:
    """Split a list of codes. A comma with no space after it may be a decimal mark.

    >>> _codes("-200,0; -999, none given")
    ('-200,0', '-999', 'none given')
    """
    parts = text.replace("；", ";").replace("，", ";").replace(", ", ";").split(";")
    return tuple(code for part in parts if (code := part.strip())) or None


def _type_control(request: Request, frame: pd.DataFrame) -> None:
    types = request.overrides.get("types", {})
    names = {"auto": _("Auto")} | kind_names()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column = st.selectbox(_("Column"), frame.columns, key="typed-column", width=2 * WIDTH + 15)

        def change(kind: str) -> None:
            chosen = {
                name: each for name, each in (types | {column: kind}).items() if each != "auto"
            }
            opening.read(request.overriding("types", chosen or None))

        st.segmented_control(
            _("Read it as"),
            names,
            format_func=names.__getitem__,
            required=True,
            **session.bind("read-type", types.get(column, "auto"), change),
        )


def _types(space: Workspace) -> None:
    frame, names = space.dataset.all_rows, kind_names()
    missing = space.derived("missing cells", None, lambda: len(frame) - frame.count())
    listed = {
        _("Column"): [space.label(name) for name in frame.columns],
        _("Type"): [names[kind_of(column)] for _name, column in frame.items()],
        _("Missing cells"): missing.to_numpy(),
    }
    st.dataframe(listed, hide_index=True, row_height=28, alt=_("Column types"))
