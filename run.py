"""Set up Linreg Lab in .venv, then start it or test it. Needs nothing but Python.

python run.py [options for `streamlit run`]
python run.py test [options for pytest]
python run.py install [dependency groups from pyproject.toml]
"""

import os
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Linreg Lab needs Python 3.11 or newer. This is " + sys.version.split()[0] + ".")

import tomllib

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
INSTALLED = VENV / "installed.txt"


def requirements(groups: list[str]) -> set[str]:
    known = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    if not set(groups) <= known.keys():
        sys.exit(f"The dependency groups are: {', '.join(known)}.")
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    needed = {line for line in lines if line and not line.startswith("#")}
    return needed.union(*(known[group] for group in groups))


def step(failure: str, *command: str | Path) -> None:
    if subprocess.call(command):
        sys.exit(failure)


def install(groups: list[str]) -> None:
    """Make the environment if there is none, and install unless every requirement has been."""
    # An environment whose making was cut short has a Python but no pip.
    if not (PYTHON.exists() and any(SCRIPTS.glob("pip*"))):
        failure = "Could not make .venv. On Debian or Ubuntu, install python3-venv first."
        step(failure, sys.executable, "-m", "venv", "--clear", VENV)
    needed = requirements(groups)
    if INSTALLED.exists() and needed <= set(INSTALLED.read_text("utf-8").splitlines()):
        return
    print("Installing into .venv. This takes a few minutes the first time.", flush=True)
    INSTALLED.unlink(missing_ok=True)
    failure = "Could not install the packages. Check the connection, then run this again."
    step(failure, PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *sorted(needed))
    INSTALLED.write_text("\n".join(sorted(needed)), "utf-8")


def become(module: str, arguments: list[str]) -> None:
    """Hand over to a module in the environment, so that stopping this process stops that one."""
    os.chdir(ROOT)
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name == "nt":  # There, exec would return to the prompt while the program runs on.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["install"]:
        install(arguments[1:])
    elif arguments[:1] == ["test"]:
        install(["test"])
        become("pytest", ["--numprocesses=auto", "--maxprocesses=4", *arguments[1:]])
    else:
        install([])
        become("linreg", arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
