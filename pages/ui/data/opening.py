"""Opening a file, and reading it again. What fails is held, and the table stays in place."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import ReferenceType, ref

import streamlit as st

from linreg import InputError, Note, Table
from linreg.lazy import lazy
from linreg.reading.workbook import sheet_names
from pages.ui import dataset as datasets
from pages.ui import session
from pages.ui.data import carry
from pages.ui.text import _


@dataclass(frozen=True)
class Request:
    """A file, and how to read it."""

    file_name: str
    raw: bytes
    overrides: Mapping[str, Any] = field(default_factory=dict)

    def overriding(self, option: str, value: Any) -> "Request":
        """Return the request with one override changed. None leaves it to the reader."""
        overrides = {**self.overrides, option: value}
        if option == "sheet":
            overrides["header"] = None
        return replace(self, overrides={k: v for k, v in overrides.items() if v is not None})


@dataclass(frozen=True)
class Held:
    """A request that was not carried out. It lapses when another table replaces `beside`."""

    request: Request
    why: Note
    beside: ReferenceType[Table]
    costs_edits: bool = False

    @lazy
    def sheets(self) -> tuple[str, ...]:
        return sheet_names(self.request.raw)


def request_of(dataset: datasets.Dataset) -> Request:
    return Request(dataset.file_name, dataset.raw, dataset.overrides)


def held() -> Held | None:
    found: Held | None = st.session_state.get("held")
    if found and found.beside() is not session.workspace().dataset.table:
        dismiss()
        return None
    return found


def dismiss() -> None:
    st.session_state.pop("held", None)


def open_file(file_name: str, raw: bytes) -> None:
    read(Request(file_name, raw))


def read(request: Request, *, drop_edits: bool = False) -> None:
    """Open a new file, or read the open one again with its edits and chosen columns."""
    space = session.workspace()
    old = space.dataset
    is_open = bool(request.raw) and request.raw is old.raw

    def hold(why: Note, *, costs_edits: bool = False) -> None:
        st.session_state["held"] = Held(request, why, ref(old.table), costs_edits)

    dismiss()
    with st.spinner(_("Reading the table…")):
        try:
            new = datasets.uploaded(request.file_name, request.raw, **request.overrides)
        except InputError as error:
            if is_open:
                return hold(Note("The table was left as it is. {why}", why=error.note))
            return hold(
                Note("{file} was not opened. {why}", file=request.file_name, why=error.note)
            )
        if not is_open:
            return session.open_own(new)
        edits, lost = carry.edits(old, new)
        if lost and not drop_edits:
            why = Note(
                "Reading the file this way would drop edits that no longer fit it: {count:,}. "
                "Nothing has changed yet.",
                count=lost,
            )
            return hold(why, costs_edits=True)
        space.revise(replace(new, edits=edits))
        return space.choose(carry.model(space.model, old, new))
