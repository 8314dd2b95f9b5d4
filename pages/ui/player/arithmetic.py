"""This step: one iteration with its real numbers filled in."""

from typing import Any

from linreg.descent import Run
from linreg.descent.rules import MOMENTUM
from linreg.descent.step import Step, step_at
from linreg.digits import figure
from pages.ui.text import _

SHOWN_WEIGHTS = 3


def _n(value: float) -> str:
    return f"{value:.7g}".replace("-", "−") if abs(value) < 1e300 else figure(float("nan"))


def _factor(value: float) -> str:
    return f"({_n(value)})" if value < 0 else _n(value)


def describe(run: Run, iteration: int) -> dict[str, Any]:
    step, design, settings = step_at(run, iteration), run.design, run.settings
    first, count = int(design.intercept), len(design.terms)
    weights = list(range(first, min(count, first + SHOWN_WEIGHTS)))
    marks = {at: "" if count - first == 1 else "₁₂₃"[at - first] for at in weights}
    x = "z" if settings.standardize else "x"
    names = {at: f"w{mark}" for at, mark in marks.items()} | ({0: "b"} if first else {})
    factors = {at: f"·{x}{mark}" for at, mark in marks.items()}

    model = [f"{_factor(step.parameters[at])}{factors.get(at, '')}" for at in names]
    if len(names) < count:
        model.insert(len(weights), "…")
    groups = [
        (_("Prediction"), [f"ŷ = {' + '.join(model)}"]),
        (_("Loss"), [_loss_line(run, step)]),
        (
            _("Gradient"),
            [_gradient_line(run, step, at, names[at], factors.get(at, "")) for at in names],
        ),
        (_("Update"), [line for at in names for line in _update_lines(run, step, at, names[at])]),
    ]
    if settings.standardize:
        groups.insert(0, (_("Standardized"), [_scaling_line(run, at, marks[at]) for at in weights]))
        own = ", ".join(f"{names[at]} = {_n(step.next_coefficients[at])}" for at in names)
        groups.append((_("In the data's units"), [own]))
    errors = step.predictions - step.targets
    cells = zip(*step.terms.T[weights], step.targets, step.predictions, errors, strict=True)
    return {
        "title": _(
            "From iteration {now:,} to {next:,}", now=step.iteration, next=step.iteration + 1
        ),
        "groups": groups,
        "head": [_("Row"), *(x + mark for mark in marks.values()), "y", "ŷ", "ŷ − y"],
        "rows": [
            [str(row), *map(_n, values)] for row, values in zip(step.rows, cells, strict=True)
        ],
        "caption": _("The first rows of the {count:,} in this step", count=step.count),
    }


def _scaling_line(run: Run, at: int, mark: str) -> str:
    design, basis = run.design, run.problem.basis
    term = design.terms[at]
    feature = design.features[term.feature or 0]
    mean = -basis[0, at] / basis[at, at] if design.intercept else 0
    unit, name = feature.scale**term.power, term.name
    if term.power == 1:
        mean = feature.centre / unit
    elif term.power:
        name = f"({feature.name} − {_factor(feature.centre)})^{term.power}"
    return f"z{mark} = ({name} − {_factor(mean * unit)}) / {_n(unit / basis[at, at])}"


def _loss_line(run: Run, step: Step) -> str:
    rows, scale = len(run.design.y), run.settings.scale
    match run.settings.loss:
        case "squared":
            divisor = 2 * rows // scale
            share = "1/2m" if scale == 1 else "1/m"
            total = _n(step.loss * divisor)
            return f"J = ({share}) Σ(ŷ − y)² = {total} / {divisor} = {_n(step.loss)}"
        case "absolute":
            return f"J = (1/m) Σ|ŷ − y| = {_n(step.loss * rows)} / {rows} = {_n(step.loss)}"
        case _:
            return f"J = max |ŷ − y| = {_n(step.loss)}"


def _gradient_line(run: Run, step: Step, at: int, name: str, factor: str) -> str:
    slope, scale = step.gradient[at], run.settings.scale
    if run.settings.loss == "minimax":
        return f"∂J/∂{name} = sign(ŷ − y){factor} {_('at the worst row')} = {_n(slope)}"
    error = "(ŷ − y)" if run.settings.loss == "squared" else " sign(ŷ − y)"
    total = f"{'2 × ' * (scale == 2)}{_n(slope * step.count / scale)} / {step.count}"
    return f"∂J/∂{name} = ({scale}/m) Σ{error}{factor} = {total} = {_n(slope)}"


def _update_lines(run: Run, step: Step, at: int, name: str) -> list[str]:
    before, slope, lines = step.parameters[at], step.gradient[at], []
    match run.settings.optimizer:
        case "momentum":
            kept, pull = step.memory_before[0][at], step.memory[0][at]
            lines = [f"v = {MOMENTUM} × {_factor(kept)} + {_factor(slope)} = {_n(pull)}"]
        case "adam":
            mean, square = (_n(memory[at]) for memory in step.memory)
            pull = -step.change[at] / step.rate if step.rate else 0
            lines = [f"m = {mean}, v = {square}, m̂ / (√v̂ + ε) = {_n(pull)}"]
        case _:
            pull = slope
    after = _n(before + step.change[at])
    return [*lines, f"{name} ← {_n(before)} − {_n(step.rate)} × {_factor(pull)} = {after}"]
