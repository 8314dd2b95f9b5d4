"""What a fit means, in sentences of plain text."""

import numpy as np

from linreg import Fit
from linreg.arrays import Vector
from linreg.design import Feature
from linreg.digits import MOST_EXTRA, figure
from pages.ui.text import _, level

MOST_EXPLAINED = 3


def distinct(*values: float) -> list[str]:
    """Show numbers with enough digits that their differences can be read.

    >>> distinct(185.3147, 122.9411), distinct(2024.1183, 2024.1279)
    (['185.31', '122.94'], ['2,024.118', '2,024.128'])
    """
    finite = [value for value in values if np.isfinite(value)]
    gap, size = np.ptp(finite or [0]), np.abs(finite or [0]).max()
    extra = np.log10(size / gap) - (3 if size >= 1 else 1) if gap else 0
    return [figure(value, int(np.clip(extra, 0, MOST_EXTRA))) for value in values]


def summary(fit: Fit) -> tuple[str, list[str]]:
    """Return a paragraph on the fit and, if it has several features, a list to follow it."""
    effects, quality = _effects(fit), _quality(fit)
    if len(effects) == 1:
        return " ".join([*effects, *quality]), []
    return " ".join([*quality, _("With the other features held fixed:")]), effects


def _effects(fit: Fit) -> list[str]:
    """Say what each of the most important features does to the prediction."""
    design = fit.design
    positions = {design.features[at].name: at for at in design.groups}
    names = fit.importance.index[:MOST_EXPLAINED] if len(positions) > 1 else positions
    return [_effect(fit, positions[name]) for name in names]


def _effect(fit: Fit, at: int) -> str:
    feature = fit.design.features[at]
    step, contrast = _level_step(fit, at) if feature.levels else _unit_step(fit, at)
    change = float(contrast @ fit.solution.working)
    values = {"step": step, "amount": figure(abs(change)), "target": fit.design.target}
    if fit.inference is None or fit.diagnostics.perfect:
        if change < 0:
            return _("{step} takes {amount} off {target}.", **values)
        return _("{step} adds {amount} to {target}.", **values)
    margin = float(fit.inference.margins(contrast[None] @ fit.design.inverse_factor)[0][0])
    values["margin"] = figure(float(f"{margin:.2g}"), -1)
    if change < 0:
        said = _("{step} takes {amount} off {target}, give or take {margin}.", **values)
    else:
        said = _("{step} adds {amount} to {target}, give or take {margin}.", **values)
    return said if abs(change) > margin else f"{said} {_('That could be no effect at all.')}"


def _unit_step(fit: Fit, at: int) -> tuple[str, Vector]:
    """Return the working terms' slopes at the feature's mean, and the words for that step."""
    design, feature = fit.design, fit.design.features[at]
    mean, terms = float(design.values[at].mean()), design.groups[at]
    u, contrast = (mean - feature.centre) / feature.scale, np.zeros(len(design.terms))
    powers = np.array([design.terms[term].power for term in terms])
    contrast[terms] = powers * u ** (powers - 1) / feature.scale
    if powers.max() == 1:
        if feature.origin is None:
            return _("Each extra unit of {feature}", feature=feature.name), contrast
        return _("Each later day of {feature}", feature=feature.name), contrast
    place = {"feature": feature.name, "value": value_text(feature, mean)}
    if feature.origin is None:
        return _("Where the curve passes {feature} = {value}, each extra unit", **place), contrast
    return _("Where the curve passes {feature} = {value}, each later day", **place), contrast


def _level_step(fit: Fit, at: int) -> tuple[str, Vector]:
    """Return the working terms' change from the first level to the most clearly different."""
    design, feature = fit.design, fit.design.features[at]
    values = [np.full(len(feature.levels), other.low, dtype=float) for other in design.features]
    values[at] = np.arange(len(feature.levels), dtype=float)
    rows = design.encode(values)
    if len(rows) == 1:
        return f"{feature.name} = {feature.levels[0]}", rows[0] * _own_terms(fit, at)
    contrasts = rows[1:] - rows[0]
    # A level with a row or two differs by chance, so weigh each by the evidence for it.
    counts = np.bincount(design.values[at].astype(int), minlength=len(rows))[1:]
    furthest = int((np.abs(contrasts @ fit.solution.working) * np.sqrt(counts)).argmax())
    step = _(
        "Changing {feature} from {first} to {other}",
        feature=feature.name,
        first=feature.levels[0],
        other=feature.levels[furthest + 1],
    )
    return step, contrasts[furthest]


def _own_terms(fit: Fit, at: int) -> Vector:
    return np.array([term.feature == at for term in fit.design.terms], dtype=float)


def value_text(feature: Feature, value: float) -> str:
    if feature.levels:
        return feature.levels[int(value)]
    if feature.origin is None:
        return distinct(value, feature.low, feature.high)[0]
    moment = feature.date(value)
    return f"{moment:%Y-%m-%d}" if feature.high > 30 else f"{moment:%Y-%m-%d %H:%M}"


def _is_useless(fit: Fit) -> bool:
    return fit.loo_rmse is not None and fit.loo_rmse >= fit.mean_loo_rmse


def _quality(fit: Fit) -> list[str]:
    """Say how well the fit predicts, beside the mean, where that is known."""
    if fit.loo_rmse is None or fit.diagnostics.perfect:
        return []
    errors = {"ours": figure(fit.loo_rmse), "mean": figure(fit.mean_loo_rmse)}
    if _is_useless(fit):
        useless = _(
            "It predicts no better than the average: on a row it has not seen, it is typically "
            "off by {ours}, and the average by {mean}.",
            **errors,
        )
        return [useless]
    useful = _(
        "On a row it has not seen, the fit is typically off by {ours}. Guessing the average is "
        "off by {mean}.",
        **errors,
    )
    return [useful]


def all_clear(fit: Fit) -> str:
    """Say that the checks found nothing, unless the fit is perfect or useless anyway."""
    if fit.findings or fit.diagnostics.perfect or _is_useless(fit):
        return ""
    if fit.diagnostics.spare_rows < 6:
        return _("There are too few rows to check for curves, outliers or uneven scatter.")
    if fit.robust or fit.loss != "squared":
        return _("No warning signs: the checks found no clear curve or outlier.")
    return _("No warning signs: the checks found no clear curve, outlier or uneven scatter.")


def conventions(fit: Fit) -> list[str]:
    """Say what the intervals and the terms are measured by."""
    said = []
    if fit.inference:
        kind = _("robust (HC3)") if fit.robust else _("classical")
        said.append(
            _(
                "“Give or take” is a {level} confidence interval, from {kind} standard errors.",
                level=level(fit),
                kind=kind,
            )
        )
    design = fit.design
    baselines = [
        f"{design.features[at].name}={design.features[at].levels[0]}"
        for at, terms in design.groups.items()
        if design.terms[terms[0]].level
    ]
    if baselines:
        said.append(_("Categories are compared with {baselines}.", baselines=baselines))
    return said
