"""Carry edits and chosen columns over to another reading of the same file."""

from dataclasses import replace

import numpy as np

from linreg import Table
from linreg.reading import kind_of
from pages.ui.dataset import Dataset, Edit, Model


def edits(old: Dataset, new: Dataset) -> tuple[tuple[Edit, ...], int]:
    """Return the edits as they apply to the new reading, and how many could not be kept whole."""
    names = {
        name: other
        for name, other in _same_columns(old.table, new.table).items()
        if _holds(old.table, name) == _holds(new.table, other)
    }
    kept, lost = [], 0
    for edit in old.standing_edits:
        touched = {row for row, _ in edit.cells} | edit.exclude | edit.include
        rows = {row: to for row in touched if (to := _same_row(old.table, new.table, row))}
        moved = Edit(
            {
                (rows[r], names[c]): v
                for (r, c), v in edit.cells.items()
                if r in rows and c in names
            },
            frozenset(rows[row] for row in edit.exclude if row in rows),
            frozenset(rows[row] for row in edit.include if row in rows),
        )
        lost += len(moved.cells) < len(edit.cells) or len(moved.exclude) < len(edit.exclude)
        kept += [moved] if moved != Edit() else []
    return tuple(kept), lost


def model(chosen: Model, old: Dataset, new: Dataset) -> Model:
    """Keep the columns that still exist. A guess made before a column was settled is made again."""
    names, guess = _same_columns(old.table, new.table), new.first_model()
    if len(new.table.undecided) < len(old.table.undecided) and chosen == old.first_model():
        return guess
    target = names.get(chosen.target) if chosen.target else None
    if target is None or _holds(new.table, target) != "number":
        target = guess.target
    features = tuple(names[n] for n in chosen.features if n in names and names[n] != target)
    guessed = tuple(name for name in (*guess.features, guess.target) if name and name != target)
    return replace(chosen, target=target, features=features or guessed)


def _same_columns(old: Table, new: Table) -> dict[str, str]:
    """Match by name, and else by position: another encoding or header renames columns."""
    before, after = old.frame.columns, new.frame.columns
    names = {name: name for name in before if name in after}
    if len(before) == len(after) and old.options.sheet == new.options.sheet:
        pairs = zip(before, after, strict=True)
        names |= {name: other for name, other in pairs if name not in after and other not in before}
    return names


def _holds(table: Table, column: str) -> str:
    kind = kind_of(table.frame[column])
    return "text" if kind == "category" else kind


def _same_row(old: Table, new: Table, row: int) -> int | None:
    """Match by source line. Rows that were added follow the last one."""
    if old.options.sheet != new.options.sheet:
        return None
    if row > len(old.lines):
        return row - len(old.lines) + len(new.lines)
    # In Python lists, many rows share a line.
    if row <= len(new.lines) and old.lines[row - 1] == new.lines[row - 1]:
        return row
    at = int(np.searchsorted(new.lines, old.lines[row - 1]))
    return at + 1 if at < len(new.lines) and new.lines[at] == old.lines[row - 1] else None
