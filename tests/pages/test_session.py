import streamlit as st

from pages.ui import session


def test_a_widget_passes_on_only_values_that_differ_from_its_last():
    changes = []
    report = session.bind("degree", 1, changes.append)["on_change"]

    for value in (1, 2, 2, 1):
        st.session_state["degree"] = value
        report()
    del st.session_state["degree"]

    assert changes == [2, 1]
