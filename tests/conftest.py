import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("SQLMINE_EXAMPLES", "25")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SHARED = Path(os.environ.get("SQLMINE_SHARED", Path(__file__).parents[2] / "shared"))


@pytest.fixture(scope="session")
def shared():
    """The folder of public data and reference figures, which is not part of the repository."""
    if not (SHARED / "data").is_dir():
        pytest.skip("no reference data: set SQLMINE_SHARED to its folder")
    return SHARED
