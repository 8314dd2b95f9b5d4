"""Several runs overlaid, with a table of where each ended."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from linreg.descent import Run, Settings, run_descent, suggested
from linreg.descent.loop import Progress
from linreg.descent.theory import good_rate, stable_limit
from linreg.digits import figure, round_down
from pages.ui import jobs, links
from pages.ui.compare.result import Result, attempted, finished
from pages.ui.figures import Figure, comparison
from pages.ui.tables import Table
from pages.ui.text import _, equation, optimizer_names, outcome_names, unusual_options
from pages.ui.workspace import Workspace

LONGEST_LOOP = 2_000


def chosen_scaling(space: Workspace) -> Settings:
    """Return plain settings, standardized as on Train unless that was changed here."""
    asked = space.view.get("scaled", links.written(space.settings.standardize))
    return space.settings.plain(standardize=asked == "1")


def rates(space: Workspace) -> Result:
    base = chosen_scaling(space)
    limit = stable_limit(space.problem(base), base) or 1
    alphas = [float(f"{share * limit:.3g}") for share in (0.005, 0.05, 0.4, 0.975, 1.025)]
    runs = _run(space, {f"α = {alpha:g}": replace(base, alpha=alpha) for alpha in alphas})
    lesson = _("Past α = {limit}, it diverges.", limit=figure(limit))
    alt = _("The first weight in each run: small rates creep, and large ones overshoot.")
    return _result(runs, _fastest(runs), lesson, [(comparison.weight_figure(runs), alt)])


def optimizers(space: Workspace) -> Result:
    base = _gentle(space)
    problem = space.problem(base)
    journey = np.abs(problem.optimum - problem.parameters(problem.start(base))).max()
    alphas = {"adam": round_down(journey / 10) or 1}
    chosen = {
        label: replace(base, optimizer=name, alpha=alphas.get(name, base.alpha))
        for name, label in optimizer_names().items()
    }
    adam = optimizer_names()["adam"]

    # No theory says how long Adam needs, so it is given the time to show it.
    def run_all(progress: Progress) -> dict[str, Run]:
        runs = {name: run_descent(problem, each, progress) for name, each in chosen.items()}
        for count in (LONGEST_LOOP // 8, LONGEST_LOOP):
            if runs[adam].outcome != "converged" and count > base.iterations:
                runs[adam] = run_descent(problem, replace(chosen[adam], iterations=count), progress)
        return runs

    runs = finished(space, "compared", (problem, chosen), run_all)
    lesson = _(
        "Momentum gathers speed along a valley and overshoots in a round bowl. Adam takes steps "
        "of about α in every parameter, so it has its own rate."
    )
    return _overlay(space, runs, _fastest(runs), lesson)


def batches(space: Workspace) -> Result:
    base, count = _gentle(space), len(space.design().y)
    sizes = [size for size in (16, 4, 1) if size < count]
    chosen = {_("batches of {size:,}", size=n): replace(base, batch_size=n) for n in sizes}
    return _overlay(
        space,
        _run(space, {_("all {count:,} rows", count=count): base} | chosen),
        _("Smaller batches make cheaper, noisier steps."),
        _("They keep up at first, and then the noise sets a floor under the loss."),
    )


def pinned(space: Workspace) -> Result:
    if not space.pinned:
        hint = _("Nothing is pinned yet. On Train, choose “Pin for Compare” on each run to keep.")
        return Result(below=partial(st.info, hint))
    return replace(attempted(_pinned_runs, space), below=partial(_unpin_buttons, space))


def _pinned_runs(space: Workspace) -> Result:
    runs = {}
    for n, pin in enumerate(space.pinned, 1):
        problem = space.problem(pin)
        # A job for each, since one can take long and must outlast the others.
        work = partial(run_descent, problem, pin)
        runs[f"#{n} ({_summary(pin)})"] = finished(space, repr(pin), problem, work)
    return _overlay(space, runs, _fastest(runs), "")


def _unpin_buttons(space: Workspace) -> None:
    def unpin(pin: Settings) -> None:
        space.pinned = tuple(other for other in space.pinned if other != pin)
        jobs.stop(space, repr(pin))

    with st.container(horizontal=True, gap="xsmall"):
        for n, pin in enumerate(space.pinned, 1):
            st.button(_("Unpin #{n}", n=n), on_click=unpin, args=(pin,))


def scaling_settings(space: Workspace) -> dict[str, Settings]:
    """Return a raw and a standardized run, each at a rate that suits it."""
    raw, scaled = (space.settings.plain(standardize=choice) for choice in (False, True))
    scaled = replace(suggested(space.problem(scaled), scaled), optimizer="plain")
    raw = replace(raw, alpha=good_rate(space.problem(raw), raw), iterations=scaled.iterations)
    return {_("Raw"): raw, _("Standardized"): scaled}


def scaling(space: Workspace) -> Result:
    runs, pair = _run(space, scaling_settings(space)), space.pair()
    sizes = (run.problem.axes[1] for run in runs.values())
    raw, scaled = (figure(float(f"{size[0] / size[-1]:.2g}")) for size in sizes)
    shape = _(
        "The bowl's length over its width is {raw} raw, and {scaled} standardized.",
        raw=raw,
        scaled=scaled,
    )
    lesson = _("The steep side limits α, and the long side sets how far there is to go.")
    bowls = []
    if pair:
        for style, (name, run) in enumerate(runs.items()):
            drawn = comparison.as_descent_sees_it(run, pair, style)
            drawn["layout"]["title"] = {"text": name, "font": {"size": 14}}
            bowls.append((drawn, shape))
    return _result(runs, shape, lesson, bowls)


def _gentle(space: Workspace) -> Settings:
    base = replace(chosen_scaling(space), iterations=min(space.settings.iterations, LONGEST_LOOP))
    return replace(base, alpha=round_down(good_rate(space.problem(base), base) / 10))


def _summary(settings: Settings) -> str:
    scaled = [_("standardized")] if settings.standardize else []
    doubled = ["1/m"] if settings.scale == 2 else []
    return ", ".join([f"α = {settings.alpha:g}", *doubled, *scaled, *unusual_options(settings)])


def _run(space: Workspace, chosen: Mapping[str, Settings]) -> dict[str, Run]:
    work = {name: (space.problem(settings), settings) for name, settings in chosen.items()}

    def run_all(progress: Progress) -> dict[str, Run]:
        return {name: run_descent(*each, progress) for name, each in work.items()}

    return finished(space, "compared", work, run_all)


def _fastest(runs: Mapping[str, Run]) -> str:
    needed = {n: run.verdict.needed for n, run in runs.items() if run.verdict.needed is not None}
    if not needed:
        return _("No run here converges.")
    name = min(needed, key=needed.__getitem__)
    unknown = (run for n, run in runs.items() if n not in needed and run.outcome == "slow")
    if any(run.verdict.limit is None and run.settings.iterations < needed[name] for run in unknown):
        return _(
            "{name} needs {count:,} iterations. Not every run's count is known.",
            name=name,
            count=needed[name],
        )
    return _("{name} needs the fewest iterations: {count:,}.", name=name, count=needed[name])


def _overlay(space: Workspace, runs: Mapping[str, Run], answer: str, lesson: str) -> Result:
    beside = []
    if pair := space.pair():
        paths = {name: run.coefficient_values for name, run in runs.items()}
        problem = space.problem(space.settings.plain(standardize=False))
        alt = _("Each run's path over the contours of squared loss. The table gives its end.")
        beside = [(comparison.paths_figure(problem, paths, pair, space.settings.scale), alt)]
    return _result(runs, answer, lesson, beside)


def _result(
    runs: Mapping[str, Run], answer: str, lesson: str, beside: list[tuple[Figure, str]]
) -> Result:
    alt = _("Each run's loss by iteration. The table gives where it ends.")
    return Result(answer, lesson, [(comparison.excess_figure(runs), alt), *beside], _table(runs))


def _table(runs: Mapping[str, Run]) -> Table:
    head = [
        _("Run"),
        "α",
        _("Verdict"),
        _("Iterations needed"),
        _("Stopped after"),
        _("Loss"),
        _("Ended at"),
    ]
    rows, outcomes = [], outcome_names()
    for name, run in runs.items():
        lost, needed = run.outcome == "diverging", run.verdict.needed
        rows.append(
            [
                name,
                f"{run.settings.alpha:g}",
                outcomes[run.outcome],
                "–" if needed is None else figure(needed),
                figure(run.steps.iterations[-1]),
                figure(run.loss_values[-1]),
                "–" if lost else equation(run.design, run.coefficient_values[-1]),
            ]
        )
    return Table(head, rows, _("Where each run ended"))
