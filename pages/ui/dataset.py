"""A table, where it came from, and the edits made to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import pandas as pd

from linreg import Table, read_table, samples
from linreg.guess import guess_columns
from linreg.lazy import lazy
from pages.ui.text import _, say

GENERATED, OWN = "generated", "own"


@dataclass(frozen=True)
class Edit:
    """One step of undo. Setting cells in a row that does not exist adds that row.

    Successive edits of one `gesture`, such as a drag, replace each other. One that `resets`
    sets aside all those before it.
    """

    cells: Mapping[tuple[int, str], Any] = field(default_factory=dict)
    exclude: frozenset[int] = frozenset()
    include: frozenset[int] = frozenset()
    gesture: str | None = None
    resets: bool = False


@dataclass(frozen=True)
class Model:
    target: str | None
    features: tuple[str, ...]
    degree: int = 1
    intercept: bool = True

    def predicting(self, target: str) -> "Model":
        """Return the model of another target. If that was the only feature, the two swap."""
        features = tuple(name for name in self.features if name != target)
        if not features and self.target not in (None, target):
            features = (str(self.target),)
        return replace(self, target=target, features=features)


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    """`source` is a sample's name, `GENERATED` or `OWN`. Rows are numbered from 1."""

    source: str
    table: Table
    recipe: samples.Recipe | None = None
    file_name: str = ""
    raw: bytes = b""
    overrides: Mapping[str, Any] = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()

    @lazy
    def standing_edits(self) -> tuple[Edit, ...]:
        """The edits since the last reset."""
        resets = [at for at, edit in enumerate(self.edits) if edit.resets]
        return self.edits[max(resets, default=-1) + 1 :]

    @lazy
    def all_rows(self) -> pd.DataFrame:
        """The edited table, with its excluded rows."""
        frame = self.table.frame.set_axis(pd.RangeIndex(1, len(self.table.frame) + 1))
        cells = {at: value for edit in self.standing_edits for at, value in edit.cells.items()}
        if cells:
            frame = frame.reindex(pd.RangeIndex(1, max(len(frame), *(r for r, _ in cells)) + 1))
        for name in {name for _row, name in cells}:
            values = {row: value for (row, column), value in cells.items() if column == name}
            frame[name] = _with_values(frame[name], values)
        return frame

    @lazy
    def excluded(self) -> frozenset[int]:
        rows: frozenset[int] = frozenset()
        for edit in self.standing_edits:
            rows = (rows | edit.exclude) - edit.include
        return frozenset(row for row in rows if row <= len(self.all_rows))

    @lazy
    def frame(self) -> pd.DataFrame:
        """The edited table, without its excluded rows."""
        return self.all_rows.drop(list(self.excluded)) if self.excluded else self.all_rows

    @property
    def has_edited_cells(self) -> bool:
        return any(edit.cells for edit in self.standing_edits)

    @property
    def is_private(self) -> bool:
        """Whether it holds values that came from the visitor."""
        return self.source == OWN or self.has_edited_cells

    @property
    def has_lines(self) -> bool:
        """Whether each row comes from a line of the visitor's file. In Python lists, none does."""
        return bool(self.raw) and self.table.options.header is not None

    def edited(self, edit: Edit) -> "Dataset":
        continues = bool(edit.gesture and self.edits and self.edits[-1].gesture == edit.gesture)
        return replace(self, edits=(*self.edits[: len(self.edits) - continues], edit))

    def undone(self) -> "Dataset":
        return replace(self, edits=self.edits[:-1])

    def first_model(self) -> Model:
        if self.source == OWN:
            return Model(*guess_columns(self.table))
        *features, target = self.table.frame.columns
        return Model(target, tuple(features))


def _with_values(column: pd.Series, values: dict[int, Any]) -> pd.Series:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return _with_values(column.astype("str"), values).astype("category")
    changed = column.astype(float) if column.dtype.kind in "iub" else column.copy()
    changed.loc[list(values)] = pd.Series(values).astype(changed.dtype)
    return changed


@cache
def sample(name: str) -> Dataset:
    """Return a sample. All visitors share it, and nothing changes it."""
    return Dataset(source=name, table=samples.load(name))


def generated(recipe: samples.Recipe) -> Dataset:
    return Dataset(source=GENERATED, table=samples.generate(recipe), recipe=recipe)


def uploaded(file_name: str, raw: bytes, **overrides: Any) -> Dataset:
    table = read_table(raw, **overrides)
    return Dataset(source=OWN, table=table, file_name=file_name, raw=raw, overrides=overrides)


def dataset_title(dataset: Dataset) -> str:
    if dataset.source == OWN:
        return dataset.file_name or _("Table from a link")
    title = source_title(dataset.source)
    return _("{title} (edited)", title=title) if dataset.standing_edits else title


def source_title(source: str) -> str:
    return _("Generated") if source == GENERATED else say(samples.SAMPLES[source].title)
