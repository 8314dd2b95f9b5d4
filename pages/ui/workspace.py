"""One visitor's inputs, and what is derived from them."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from linreg import InputError, Note
from linreg.descent import Problem, Run, Settings, run_descent, suggested
from linreg.descent.loop import Progress
from linreg.design import Design, build_design
from linreg.fitting import Fit, fit_design
from pages.ui.dataset import Dataset, Edit, Model
from pages.ui.text import language, say

Value = TypeVar("Value")

# Stands in while the chosen columns cannot be fitted, so that nothing can be suggested.
USUAL = Settings(alpha=0.1, iterations=100, standardize=True)
SAMPLE_COLUMNS = {"steps": Note("steps"), "bonus": Note("bonus")}


@dataclass(kw_only=True, eq=False)
class Workspace:
    """The inputs. `view` holds the pages' own choices that go into links, as text.

    `awaited` holds the keys of a link that was made with a file, until that file is uploaded.
    """

    dataset: Dataset
    model: Model
    settings: Settings = USUAL
    view: dict[str, str] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()
    pinned: tuple[Settings, ...] = ()
    awaited: dict[str, list[str]] | None = None
    _other_pins: dict[Hashable, tuple[Settings, ...]] = field(default_factory=dict)
    _derived: dict[Hashable, tuple[Any, Any]] = field(default_factory=dict)

    def derived(self, name: Hashable, key: Any, compute: Callable[[], Value]) -> Value:
        """Return what was last computed under this name, unless its key or the data has changed."""
        # The data may change during `compute`, whose result must then go into the old store.
        store = self._derived
        kept = store.get(name)
        if kept is None or kept[0] != key:
            kept = store[name] = key, compute()
        value: Value = kept[1]
        return value

    def open(self, dataset: Dataset, model: Model | None = None) -> None:
        """Start on new data, with settings that converge."""
        self._put_pins_away()
        self.dataset, self._derived, self.awaited = dataset, {}, None
        self.view = {key: value for key, value in self.view.items() if key == "view"}
        self.settings = replace(USUAL, convention=self.settings.convention)
        self.choose(model or dataset.first_model())

    def choose(self, model: Model) -> None:
        """Model other columns, with settings that converge."""
        self._put_pins_away()
        self.model, self._derived = model, {}
        self.pinned = self._other_pins.pop((self.dataset.source, model), ())
        self.settings = replace(USUAL, convention=self.settings.convention, loss=self.settings.loss)
        try:
            self.settings = suggested(self.problem(), self.settings)
        except InputError:
            return  # Each page says what is wrong, when it asks for the design.

    def _put_pins_away(self) -> None:
        if self.pinned:
            self._other_pins[self.dataset.source, self.model], self.pinned = self.pinned, ()

    def revise(self, dataset: Dataset) -> None:
        """Switch to another state of the same table, keeping the columns and settings."""
        self.dataset, self._derived = dataset, {}
        # An edit can add or remove a term, and a start for each weight then fits no more.
        if any(isinstance(each.w, tuple) for each in (self.settings, *self.pinned)):
            with suppress(InputError):
                count = len(self.design().terms) - self.model.intercept
                self.settings, *pinned = (
                    replace(each, w=0) if np.size(each.w) not in (1, count) else each
                    for each in (self.settings, *self.pinned)
                )
                self.pinned = tuple(pinned)

    def edit(self, edit: Edit) -> None:
        self.revise(self.dataset.edited(edit))

    def adjust(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    @property
    def is_tutorial(self) -> bool:
        """Whether this is the step/bonus data, unedited and with its own model."""
        data = self.dataset
        is_unedited = data.source == "step-bonus" and not data.standing_edits
        return is_unedited and self.model == data.first_model()

    def label(self, column: str) -> str:
        """Return a column's name for display: the tutorial's two columns are translated."""
        return say(SAMPLE_COLUMNS[column]) if self.dataset.source == "step-bonus" else column

    def columns(self) -> tuple[pd.DataFrame, pd.Series]:
        """Return x and y under their display names."""
        target, features = self.model.target, list(self.model.features)
        if target is None:
            raise InputError(
                "No column of numbers was found to predict. On the Data page, check the column "
                "types and how the file was read."
            )
        frame = self.dataset.frame
        return frame[features].rename(columns=self.label), frame[target].rename(self.label(target))

    def design(self) -> Design:
        build = partial(build_design, degree=self.model.degree, intercept=self.model.intercept)
        names = language() if self.dataset.source == "step-bonus" else None
        return self.derived("design", names, lambda: build(*self.columns()))

    def problem(self, settings: Settings | None = None) -> Problem:
        settings, design = settings or self.settings, self.design()
        kind = settings.loss, settings.standardize
        return self.derived(("problem", kind), design, lambda: Problem(design, *kind))

    def run(self, progress: Progress | None = None) -> Run:
        """Return the current descent."""
        return self.run_of(self.problem(), self.settings, progress)

    def run_of(self, problem: Problem, settings: Settings, progress: Progress | None) -> Run:
        job = problem, settings
        return self.derived("run", job, lambda: run_descent(*job, progress))

    def pair(self) -> tuple[int, int] | None:
        """Return the two parameters whose contours are drawn, if the model has two."""
        design = self.design()
        first, _, second = self.view.get("pair", "").partition(",")
        known = [str(at) for at in range(len(design.terms))]
        if first != second and first in known and second in known:
            return int(first), int(second)
        if len(known) == 1:
            return None
        if not design.intercept:
            return 0, 1
        return (1, 2) if len(known) > 2 and len(design.features) > 1 else (1, 0)

    def fit(self) -> Fit:
        """Return the exact fit for the current loss."""
        job = self.design(), self.settings.loss
        return self.derived("fit", job, lambda: fit_design(*job))
