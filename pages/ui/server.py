"""Settings of the whole server that Streamlit's own configuration cannot express."""

import os
import sys
from functools import cache
from importlib import import_module
from threading import Thread, Timer

from starlette.formparsers import MultiPartParser
from streamlit import runtime
from threadpoolctl import threadpool_limits

from pages.ui import memory


@cache
def prepare() -> None:
    # Uploads above this size would be spooled to a temporary file. They must stay in memory.
    MultiPartParser.spool_max_size = sys.maxsize
    if not (runtime.exists() and type(runtime.get_instance()) is runtime.Runtime):
        return  # AppTest runs the pages without a server.
    # On busy cores BLAS threads wait for each other, in calls that hold up every other visitor.
    if "OPENBLAS_NUM_THREADS" not in os.environ:
        # threadpoolctl keeps its calling thread for ever, and this one holds a visitor's data.
        Thread(target=threadpool_limits, args=(1, "blas")).start()
    Thread(target=memory.keep_tidy, args=(runtime.get_instance(),), daemon=True).start()
    warming = Timer(6, _import_ahead)
    warming.daemon = True
    warming.start()


def _import_ahead() -> None:
    """Import what the first page does not need soon after it, and not in the middle of a class."""
    for name in ("scipy.special", "scipy.optimize"):
        import_module(name)
