"""A fit's numbers, as text that is ready to show."""

from typing import NamedTuple

import pandas as pd

from linreg import Fit
from linreg.digits import figure
from pages.ui.analysis.words import distinct
from pages.ui.text import _, faithful_figures, level, term_names


class Statistic(NamedTuple):
    name: str
    value: str
    meaning: str


def column_titles(fit: Fit) -> dict[str, str]:
    return {
        "coefficient": _("Coefficient"),
        "standard_error": _("Std. error"),
        "lower": _("{level} lower", level=level(fit)),
        "upper": _("{level} upper", level=level(fit)),
    }


def chance(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def coefficients(fit: Fit) -> pd.DataFrame:
    design = fit.design
    table = fit.table.map(figure)
    table["coefficient"] = faithful_figures(design, fit.solution.coefficients)
    if fit.inference:
        bounds = fit.table[["lower", "upper"]].to_numpy()
        table[["lower", "upper"]] = [distinct(*pair) for pair in bounds]
    if "p" in table:
        table["p"] = fit.table["p"].map(chance)
    if fit.inference and len(design.groups) > 1:
        table["VIF"] = fit.diagnostics.variance_inflation.map(figure).reindex(
            table.index, fill_value=""
        )
    table = table.rename(columns=column_titles(fit)).set_axis(term_names(design))
    return table.reset_index(names=_("Term"))


def _share(value: float) -> str:
    """Show an R², never rounding a good fit up to a perfect one."""
    shown = (f"{value:.{places}f}" for places in range(3, 13))
    return next((text for text in shown if float(text) < 1), "1") if value > -9 else figure(value)


def statistics(fit: Fit) -> list[Statistic]:
    """Return the statistics that are valid for this fit."""
    found = [Statistic(_("Rows"), f"{fit.rows_used:,}", _("The complete rows that were fitted."))]
    if fit.r_squared is not None:
        name = "R²" if fit.design.intercept else _("R² (uncentred)")
        meaning = _("The share of the target's variation that the fit accounts for.")
        found.append(Statistic(name, _share(fit.r_squared), meaning))
    if fit.adjusted_r_squared is not None:
        meaning = _("R², less what this many terms would account for by chance.")
        found.append(Statistic(_("Adjusted R²"), _share(fit.adjusted_r_squared), meaning))
    meaning = _("The root mean square error on the rows that were fitted.")
    found.append(Statistic(_("RMSE"), figure(fit.rmse), meaning))
    if fit.loo_rmse is not None:
        meaning = _("The RMSE when each row is predicted from all the others.")
        found.append(Statistic(_("Leave-one-out"), figure(fit.loo_rmse), meaning))
    if fit.loss != "squared":
        sizes = fit.residuals.abs()
        meaning = _("What the least-absolute fit makes smallest.")
        found.append(Statistic(_("Mean absolute error"), figure(sizes.mean()), meaning))
        meaning = _("What the minimax fit makes smallest.")
        found.append(Statistic(_("Largest error"), figure(sizes.max()), meaning))
    if fit.inference and (test := fit.inference.f_test):
        p = "p < 0.001" if test.p < 0.001 else f"p = {chance(test.p)}"
        meaning = _("A small p says that the features together predict better than chance.")
        found.append(Statistic(f"F ({p})", figure(test.statistic), meaning))
    return found
