"""Settings of the whole server that Streamlit's own configuration cannot express."""

import gc
import sys
from functools import cache

from starlette.formparsers import MultiPartParser


@cache
def prepare() -> None:
    # Uploads above this size would be spooled to a temporary file. They must stay in memory.
    MultiPartParser.spool_max_size = sys.maxsize
    # Streamlit collects all garbage after every rerun. Frozen objects are skipped.
    gc.collect()
    gc.freeze()
