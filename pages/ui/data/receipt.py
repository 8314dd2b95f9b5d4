"""The receipt: which rows were read, used and left out, and why."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from linreg import Note, samples
from linreg.arrays import Positions
from linreg.errors import LISTED
from linreg.reading import kind_of
from linreg.reading.table import Mask
from pages.ui.data.overrides import kind_names
from pages.ui.dataset import GENERATED, Dataset, Model
from pages.ui.text import _, markdown, say
from pages.ui.workspace import Workspace

SHOWN_NOTES = 4


@dataclass(frozen=True)
class Account:
    """`unused` marks the rows that the model leaves out. Each is in one of the notes."""

    unused: Mask
    excluded: Note | None
    gaps: tuple[Note, ...]


def account(space: Workspace) -> Account:
    return space.derived("account", None, lambda: _account(space.dataset, space.model))


def _account(data: Dataset, model: Model) -> Account:
    unused = np.zeros(len(data.all_rows), bool)
    unused[[row - 1 for row in data.excluded]] = True
    excluded, gaps = None, []
    if len(rows := np.flatnonzero(unused)):
        where = _where(data, rows)
        excluded = Note("Excluded by you: {count:,} ({where}).", count=len(rows), where=where)
    for name in filter(None, (model.target, *model.features)):
        if len(rows := np.flatnonzero(data.all_rows[name].isna().to_numpy() & ~unused)):
            unused[rows] = True
            gaps.append(
                Note(
                    "Left out for a missing value in {column}: {count:,} ({where}).",
                    column=name,
                    count=len(rows),
                    where=_where(data, rows),
                )
            )
    return Account(unused, excluded, tuple(gaps))


def _where(data: Dataset, positions: Positions) -> list[Note]:
    """Name rows by their line in the file, if they have one."""
    shown = positions[: LISTED + 1]
    in_file = shown < (len(data.table.lines) if data.has_lines else 0)
    lines, rows = data.table.lines[shown[in_file]].tolist(), (shown[~in_file] + 1).tolist()
    parts = []
    if lines:
        parts.append(Note("lines {n}", n=lines) if lines[1:] else Note("line {n}", n=lines))
    if rows:
        parts.append(Note("rows {n}", n=rows) if rows[1:] else Note("row {n}", n=rows))
    return parts


def show_counts(space: Workspace) -> None:
    table, unused = space.dataset.table, account(space).unused
    added = len(unused) - len(table.frame)
    counts = {
        "read": len(table.frame) + table.skipped,
        "used": int((~unused).sum()) if space.model.target else 0,
    }
    counts["left"] = counts["read"] + added - counts["used"]
    if added:
        line = _(
            "Rows: {read:,} read, {n:,} added, {used:,} used, {left:,} left out", n=added, **counts
        )
    else:
        line = _("Rows: {read:,} read, {used:,} used, {left:,} left out", **counts)
    st.subheader(line, anchor=False)


def show_about(space: Workspace) -> None:
    """Say what a sample teaches, or what kinds of column a table has."""
    data = space.dataset
    if sample := samples.SAMPLES.get(data.source):
        credit = _("Source: {credit}.", credit=sample.credit) if sample.credit else ""
        st.markdown(markdown(say(sample.teaches)) + (credit and f" :small[{markdown(credit)}]"))
    elif data.source == GENERATED:
        st.markdown(_("Made-up rows around a known line. The same recipe gives the same table."))
    else:
        kinds: dict[str, list[str]] = {}
        for name, column in data.table.frame.items():
            kinds.setdefault(kind_of(column), []).append(str(name)[:40])
        parts = (
            _("{kind} ({count:,}): {names}", kind=title, count=len(kinds[kind]), names=kinds[kind])
            for kind, title in kind_names().items()
            if kind in kinds
        )
        st.caption(markdown(" · ".join(parts)))


def show_notes(space: Workspace) -> None:
    table = space.dataset.table
    asked = {each.note for each in table.undecided}
    read = [note for note in table.notes if note not in asked] if space.dataset.raw else []
    gaps = account(space).gaps
    # However many columns have gaps, the reader's own notes stay in view.
    notes = [*gaps[:2], *read, *gaps[2:]]
    items = [f"- {markdown(say(note))}" for note in notes]
    if items:
        st.markdown("\n".join(items[:SHOWN_NOTES]))
    if rest := items[SHOWN_NOTES:]:
        with st.expander(_("More notes ({count:,})", count=len(rest)), type="compact"):
            st.markdown("\n".join(rest))


def show_excluded(space: Workspace) -> None:
    """This changes with each removed point, so it must not stand above the chart."""
    if note := account(space).excluded:
        st.markdown(markdown(say(note)))
