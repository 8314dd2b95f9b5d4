"""Files to take away. Each is built only when its button is clicked."""

from linreg import Fit
from pages.ui import shell
from pages.ui.exports import script, sheets
from pages.ui.exports.report import report
from pages.ui.exports.sheets import csv_bytes
from pages.ui.text import _
from pages.ui.workspace import Workspace

__all__ = ["csv_bytes", "descent_downloads", "fit_downloads"]


def descent_downloads(space: Workspace) -> None:
    """Draw the buttons for the current descent: its history, and a script that repeats it."""
    # The live view changes the settings without redrawing these buttons, so read them on the click.
    shell.download_button(_("History (CSV)"), "history.csv", lambda: sheets.history(space.run()))
    name = "descent.py" if script.holds_data(space.design()) else "descent.zip"
    shell.download_button(
        _("NumPy script"), name, lambda: script.download(space.problem(), space.settings)
    )


def fit_downloads(space: Workspace, fit: Fit) -> None:
    """Draw the buttons for the exact fit: the report, the coefficients and the fitted rows."""
    shell.download_button(_("Report (HTML)"), "report.html", lambda: report(space, fit))
    shell.download_button(
        _("Coefficients (CSV)"), "coefficients.csv", lambda: sheets.coefficients(fit)
    )
    shell.download_button(
        _("Fitted rows (CSV)"), "fitted.csv", lambda: sheets.fitted_rows(fit, space.columns()[0])
    )
