"""Check my code: why is my own result different?"""

import streamlit as st

from linreg.descent import run_descent
from linreg.descent.mistakes import is_a_line, matches
from pages.ui import shell
from pages.ui.check import answer, form

space = shell.open_page()
if not is_a_line(space.design()):
    form.offer_a_line(space)
    st.stop()

report = form.current(space)
st.markdown(form.invitation(space))
form.show(space, report)
right = run_descent(space.problem(report.settings), report.settings)
answer.show(report, right, matches(space.design(), report.settings, **report.got))
