"""The `linreg` command: start the app on this computer only. Arguments go to `streamlit run`."""

import os
import runpy
import sys
from pathlib import Path

LOCAL = {"STREAMLIT_SERVER_ADDRESS": "127.0.0.1", "STREAMLIT_SERVER_MAX_UPLOAD_SIZE": "200"}


def main() -> None:
    package = Path(__file__).parent
    installed = package / "_app" / "app.py"
    app = installed if installed.exists() else package.parent / "app.py"
    os.environ.update(LOCAL | dict(os.environ))
    sys.argv = ["streamlit", "run", str(app), *sys.argv[1:]]
    runpy.run_module("streamlit", run_name="__main__")


if __name__ == "__main__":
    main()
