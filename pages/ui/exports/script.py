"""A NumPy script that repeats a descent. A user's text enters it only through `repr`."""

import io
import zipfile
from collections.abc import Iterable

import pandas as pd

from linreg.descent import Problem, Settings, rules
from linreg.design import Design, Feature, Term
from pages.ui.exports.sheets import csv_bytes
from pages.ui.exports.templates import render

MOST_CELLS, WIDTH = 2_000, 92


def holds_data(design: Design) -> bool:
    """Tell whether the rows are few enough to be written into the script itself."""
    return len(design.y) * (len(design.values) + 1) <= MOST_CELLS


def download(problem: Problem, settings: Settings) -> bytes:
    """Return the script, or a ZIP file of the script and the rows that it reads."""
    design, text = problem.design, script(problem, settings)
    if holds_data(design):
        return text.encode()
    file = io.BytesIO()
    rows = pd.DataFrame(dict(zip(_variables(design), (*design.values, design.y), strict=True)))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("descent.py", text)
        archive.writestr("data.csv", csv_bytes(rows))
    return file.getvalue()


def script(problem: Problem, settings: Settings) -> str:
    design, variables = problem.design, _variables(problem.design)
    meanings = [*map(_meaning, design.features), repr(design.target)]
    columns = (*design.values, design.y)
    # Standardizing takes powers of the centred feature, which expand into the raw powers.
    centred = {
        variables[at]: [0, *terms]
        for at, terms in design.groups.items()
        if settings.standardize and design.features[at].centre and len(terms) > 1
    }
    return render(
        "descent.py.jinja",
        settings=settings,
        rules=rules,
        intercept=design.intercept,
        batched=problem.is_batched(settings),
        variables=variables,
        meanings=meanings,
        data=[_listed(map(_number, column)) for column in columns] if holds_data(design) else None,
        names=_listed(repr(term.name) for term in design.terms),
        terms=_listed(_expression(term, variables, centred) for term in design.terms),
        start=_listed(map(_number, problem.start(settings))),
        centred=centred,
    )


def _variables(design: Design) -> list[str]:
    count = len(design.features)
    return [*(["x"] if count == 1 else (f"x{at + 1}" for at in range(count))), "y"]


def _meaning(feature: Feature) -> str:
    if feature.origin is not None:
        return f"{feature.name!r}, in days from {feature.origin}"
    return f"{feature.name!r}, as numbered levels" if feature.levels else repr(feature.name)


def _expression(term: Term, variables: list[str], centred: dict[str, list[int]]) -> str:
    if term.feature is None:
        return "np.ones(len(y))"
    name = variables[term.feature]
    if term.level is not None:
        return f"1.0 * ({name} == {term.level})"
    base = f"({name} - {name}.mean())" if name in centred else name
    return base if term.power == 1 else f"{base} ** {term.power}"


def _number(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def _listed(items: Iterable[str]) -> str:
    """Write a Python list, on as many lines as it needs."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > WIDTH:
            lines.append("")
        lines[-1] += f" {item},"
    if len(lines) == 1 and len(lines[0]) < WIDTH - 20:
        return f"[{lines[0][1:-1]}]"
    return "[\n" + "".join(f"   {line}\n" for line in lines) + "]"
