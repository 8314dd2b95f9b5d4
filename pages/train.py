"""Train: what do these settings do?"""

import streamlit as st

from pages.ui import exports, player, shell

space = shell.open_page()
player.show(space)
with st.container(horizontal=True, gap="xsmall"):
    exports.descent_downloads(space)
