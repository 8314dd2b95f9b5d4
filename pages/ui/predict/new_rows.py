"""Reading rows to predict, the way that the fitted table was read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import pandas as pd

from linreg import Fit, InputError, Note, Table, read_table
from linreg.reading import kind_of
from linreg.reading.names import unique_names
from pages.ui.text import _, level, say
from pages.ui.workspace import Workspace


class Predicted(NamedTuple):
    """The rows as they were given with the results beside them, and the results alone."""

    table: pd.DataFrame
    results: pd.DataFrame
    notes: tuple[Note, ...] = ()


def blank_targets(space: Workspace, fit: Fit) -> Predicted:
    """Predict the rows of the current table that have no target."""
    x, y = space.columns()
    rows = space.dataset.frame[y.isna()].rename(columns=space.label)
    return _beside(fit, _("Row"), rows, x.loc[rows.index])


def from_file(space: Workspace, fit: Fit, raw: bytes) -> Predicted:
    """Predict every row of a file or a paste. Without a header, columns are taken in order."""
    features, names = list(space.model.features), [f.name for f in fit.design.features]
    # For one feature, a line such as "10, 20, 30" is a list of values. "10,5" may be one number.
    if len(features) == 1 and re.fullmatch(rb"(-?[\d.]+, +)+-?[\d.]+", raw.strip()):
        raw = b"\n".join(raw.replace(b",", b" ").split())
    table = first = _read(space, raw)
    for table in _readings(space, raw, first):
        frame = _with_blank_lines(table)
        x = frame.rename(columns=_matching(frame.columns, dict(zip(features, names, strict=True))))
        x = x.loc[:, ~x.columns.duplicated()]
        if table.options.header == 0 and len(x.columns) == len(names):
            frame = x = x.set_axis(names, axis=1)
            # A header of other names must not pass as data, or its order would go unchecked.
            if table is not first and fit.predict(x[:1])["prediction"].isna().all():
                continue
        with suppress(InputError):
            return _beside(fit, _("Line"), frame, x)._replace(notes=table.notes)
    raise InputError(
        "The new rows need these columns: {needed}. They have: {given}.",
        needed=names,
        given=list(first.frame.columns),
    )


def _matching(given: pd.Index, names: dict[str, str]) -> dict[str, str]:
    """Map the given columns to the fit's names. Case is ignored where no name matches exactly."""
    folded = {feature.casefold(): name for feature, name in names.items() if feature not in given}
    return {column: folded.get(column.casefold(), column) for column in given} | names


def _readings(space: Workspace, raw: bytes, first: Table) -> Iterator[Table]:
    """A few rows of text give little sign of whether the first is a header, so try both ways."""
    yield first
    with suppress(InputError):
        yield _read(space, raw, header=1 if first.options.header == 0 else 0)


def _read(space: Workspace, raw: bytes, **options: Any) -> Table:
    data = space.dataset
    options["missing"] = data.overrides.get("missing", ())
    table = read_table(raw, **options)
    fitted = {name: kind_of(data.frame[name]) for name in space.model.features}
    given = list(table.frame.columns)
    by_place = table.options.header == 0 and len(given) == len(fitted)
    kinds = dict(zip(given, fitted.values(), strict=True)) if by_place else fitted
    types = {n: kinds[n] for n in given if n in kinds and kinds[n] != kind_of(table.frame[n])}
    # What these few rows leave open, such as 01/02/2024, the fitted table has settled.
    settled = {open_.option: getattr(data.table.options, open_.option) for open_ in table.undecided}
    if not (types or any(settled.values())):
        return table
    return read_table(raw, types=types, **options, **settled)


def _with_blank_lines(table: Table) -> pd.DataFrame:
    """Number the rows by line. In a single column, a blank line is a row that lacks its value."""
    frame = table.frame.set_axis(table.lines)
    if len(frame.columns) > 1 or not frame.index.is_unique:
        return frame
    return frame.reindex(pd.RangeIndex(table.lines[0], table.lines[-1] + 1))


def _beside(fit: Fit, numbering: str, rows: pd.DataFrame, x: pd.DataFrame) -> Predicted:
    results = fit.predict(x, words=say)
    titles = {"prediction": _("Predicted {target}", target=fit.design.target)}
    if fit.inference:
        titles["lower"] = _("{level} lower", level=level(fit))
        titles["upper"] = _("{level} upper", level=level(fit))
    titles |= {"extrapolated": _("Extrapolated"), "note": _("Note")}
    table = pd.concat([rows.index.to_series(), rows, results[list(titles)]], axis=1)
    # The visitor's own columns keep their names, and ours give way.
    *own, numbered = unique_names([*rows.columns, *titles.values(), numbering])[0]
    return Predicted(table.set_axis([numbered, *own], axis=1), results)
