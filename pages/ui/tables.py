"""Small tables of text."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import streamlit as st


@dataclass(frozen=True)
class Table:
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str


def show(table: Table) -> None:
    """Draw plain text as a table. It costs a fraction of `st.table`, which parses each cell."""

    def row(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = row("th", table.head) + "".join(row("td", cells) for cells in table.rows)
    region = f'class="lr-table" role="region" tabindex="0" aria-label="{escape(table.caption)}"'
    st.html(f"<div {region}><table>{body}</table></div>")
