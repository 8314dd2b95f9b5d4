"""The analysis as one HTML file, which needs nothing else to open."""

import json

from linreg import Fit
from pages.ui import charts, component
from pages.ui.analysis import panels, tables, words
from pages.ui.dataset import dataset_title
from pages.ui.exports.templates import render
from pages.ui.text import _, equation, language, loss_names, say
from pages.ui.workspace import Workspace

MOST_LISTED = 500


def report(space: Workspace, fit: Fit) -> str:
    shown = panels.all_panels(fit)
    return render(
        "report.html",
        language=language(),
        title=_("Linear regression: {data}", data=dataset_title(space.dataset)),
        equation=equation(fit.design, fit.solution.coefficients),
        summary=words.summary(fit),
        findings=[(say(finding.headline), say(finding.detail)) for finding in fit.findings],
        all_clear=words.all_clear(fit),
        coefficients=tables.coefficients(fit),
        statistics=tables.statistics(fit),
        remarks=[*words.conventions(fit), *map(say, fit.remarks)],
        panels=shown,
        receipt=_receipt(space, fit),
        figures=json.loads(charts.to_json([panel.figure for panel in shown])),
        plotly=component.PLOTLY.read_text(encoding="utf-8"),
        headings={
            "findings": _("Findings"),
            "fit": _("Coefficients: {criterion}", criterion=loss_names()[fit.loss]),
            "charts": _("Charts"),
            "data": _("The data"),
        },
    )


def _receipt(space: Workspace, fit: Fit) -> list[str]:
    data = space.dataset
    lines = [
        _(
            "Rows read: {read:,}. Rows used: {used:,}.",
            read=len(data.table.frame) + data.table.skipped,
            used=fit.rows_used,
        ),
        *map(say, data.table.notes),
    ]
    if edited := {row for edit in data.standing_edits for row, _column in edit.cells}:
        lines.append(_("Edited or added by hand, by row number: {rows}.", rows=_in_full(edited)))
    if data.excluded:
        lines.append(_("Excluded by hand, by row number: {rows}.", rows=_in_full(data.excluded)))
    return [*lines, *map(say, fit.design.notes)]


def _in_full(rows: set[int] | frozenset[int]) -> str:
    more = f", … ({len(rows):,})" if len(rows) > MOST_LISTED else ""
    return ", ".join(map(str, sorted(rows)[:MOST_LISTED])) + more
