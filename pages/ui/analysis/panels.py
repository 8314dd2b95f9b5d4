"""Which charts a fit gets, each with its title and how to read it."""

from typing import NamedTuple

from linreg import Fit
from pages.ui.figures import Figure, analysis, curve_feature, sample_note
from pages.ui.text import _


class Panel(NamedTuple):
    key: str
    title: str
    figure: Figure
    caption: str


def all_panels(fit: Fit) -> list[Panel]:
    """Return the fit's own chart, and then those that can say something about it."""
    rows = analysis.Rows.of(fit)
    panels = [_fit(fit, rows)]
    if len(fit.design.groups) > 1 and fit.r_squared is not None:
        panels.append(_importance(fit))
    if fit.diagnostics.perfect:
        return panels
    panels += [
        Panel(
            "residuals",
            _("Residuals"),
            analysis.residuals(fit, rows),
            _("What the fit missed in each row. A shapeless band around zero is healthy."),
        ),
        Panel(
            "quantiles",
            _("Normal Q-Q"),
            analysis.quantiles(fit),
            _("Residuals in order of size. Normal noise follows the line; intervals assume it."),
        ),
    ]
    if fit.loss == "squared":
        caption = _("A row beyond the dashed curves (Cook's distance 1) moves the fit markedly.")
        panels.append(Panel("influence", _("Influence"), analysis.influence(fit, rows), caption))
    return panels


def _fit(fit: Fit, rows: analysis.Rows) -> Panel:
    if curve_feature(fit.design) is None:
        caption = _("Each row's actual value against its prediction. On the line, they are equal.")
    elif fit.inference and not fit.diagnostics.perfect:
        caption = _("The line is likely within the narrow band, and a new row within the wide one.")
    else:
        caption = _("The rows, and the exact fit to them.")
    sampled = sample_note(len(rows.drawn), fit.rows_used)
    return Panel("fit", _("The fit"), analysis.fit_chart(fit, rows), f"{caption} {sampled}".strip())


def _importance(fit: Fit) -> Panel:
    table = fit.importance
    said = [
        _(
            "How far each feature moves the prediction, in standard deviations of {target}. "
            "The largest is {first}.",
            target=fit.design.target,
            first=table.index[0],
        )
    ]
    if len(table) > analysis.MOST_BARS:
        said.append(_("These are the top {count}.", count=analysis.MOST_BARS))
    if doubtful := list(table.index[~table["reliable"]]):
        said.append(
            _("Unreliable (striped), as they move with other features: {names}.", names=doubtful)
        )
    return Panel("importance", _("Importance"), analysis.importance(fit), " ".join(said))
