"""Linreg Lab. Start it with `streamlit run app.py`."""

from pages.ui import component

# On a fresh server, the browser does this while Python imports the rest.
component.load_plotly()

from pages.ui import shell  # noqa: E402

shell.run_page()
