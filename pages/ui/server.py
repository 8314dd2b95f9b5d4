"""Settings of the whole server that Streamlit's own configuration cannot express."""

import sys
from functools import cache
from threading import Thread

from starlette.formparsers import MultiPartParser
from streamlit import runtime

from pages.ui import memory


@cache
def prepare() -> None:
    # Uploads above this size would be spooled to a temporary file. They must stay in memory.
    MultiPartParser.spool_max_size = sys.maxsize
    if not (runtime.exists() and type(runtime.get_instance()) is runtime.Runtime):
        return  # AppTest runs the pages without a server.
    Thread(target=memory.keep_tidy, args=(runtime.get_instance(),), daemon=True).start()
