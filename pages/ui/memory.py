"""Give memory back on a timer.

Streamlit's own way, a full garbage collection after every rerun, would take most of the server's
time in a class. It also keeps a visitor who has left, with their upload, until another one leaves.
"""

import gc
import sys
import time
from typing import Any

import pyarrow as pa

EVERY_SECONDS = 5


def keep_tidy(runtime: Any) -> None:
    """Collect garbage for ever. Objects that were frozen are skipped, which makes that quick."""
    modules, visitors = 0, set[str]()
    # Streamlit drops a download after any two reruns, which in a class is before it is fetched.
    drop_old_downloads = runtime.media_file_mgr.remove_orphaned_files
    runtime.media_file_mgr.remove_orphaned_files = lambda: None
    while True:
        time.sleep(EVERY_SECONDS)
        present = _visitors(runtime)
        drop_old_downloads()
        if left := visitors - present:
            gc.unfreeze()
        gc.collect()
        # Freezing a new library also freezes the visitors' objects, until one of them leaves.
        if left or len(sys.modules) != modules:
            gc.freeze()
            modules, visitors = len(sys.modules), _visitors(runtime) | present
        pa.default_memory_pool().release_unused()


def _visitors(runtime: Any) -> set[str]:
    """Drop those who did not come back in time, and name the rest. No public call does this."""
    sessions = runtime._session_mgr
    with sessions._storage_lock:
        expired = sessions._session_storage._cache.expire()
    for _, info in expired:
        info.session.shutdown()
        # Streamlit's main loop still refers to the last session that it served.
        info.session._session_state = info.session._fragment_storage = None
    return {info.session.id for info in sessions.list_sessions()}
