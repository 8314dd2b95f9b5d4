import os
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


def need(found, reason):
    """Skip a test that lacks something from outside the project. In CI, nothing may be lacking."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    need(folder.is_dir(), "needs the public reference files in ../shared")
    return folder


@pytest.fixture(scope="session")
def step_bonus():
    frame = pd.read_csv(ROOT / "linreg" / "samples" / "step-bonus.csv")
    return frame[["steps"]], frame["bonus"]
