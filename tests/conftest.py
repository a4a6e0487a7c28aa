import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["databases", "other_databases", "recycling"]

# A test that uses a server, a browser or the public data is slow, marked or not.
SLOW_FIXTURES = {"mariadb", "postgres", "spark", "cluster", "spark_session", "browser", "shared"}

SHARED = Path(os.environ.get("SQLMINE_SHARED", Path(__file__).parents[2] / "shared"))


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slow tests, as .ci/run does")


def pytest_configure(config):
    """Property tests draw a few cases, and with --slow more. SQLMINE_EXAMPLES sets how many."""
    examples = os.environ.get("SQLMINE_EXAMPLES", 16 if config.getoption("slow") else 6)
    settings.register_profile(
        "seeded",
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=int(examples),
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    def fixtures(item):
        engines = map(
            getattr(getattr(item, "callspec", None), "params", {}).get, ("engine", "quick")
        )
        return {*item.fixturenames, *engines}

    def is_slow(item):
        return SLOW_FIXTURES & fixtures(item) or item.get_closest_marker("slow")

    if not config.getoption("slow"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]
        return
    # A worker takes a group at a time. So one JVM serves all, and a file is set up only once.
    on_spark = {item for item in items if {"spark", "spark_session"} & fixtures(item)}
    for item in items:
        item.add_marker(pytest.mark.xdist_group("spark" if item in on_spark else item.path.stem))
    items.sort(key=lambda item: item not in on_spark)  # the longest group must start first


@pytest.fixture(scope="session")
def shared():
    """The folder of public data and reference figures, which is not part of the repository."""
    if not (SHARED / "data").is_dir():
        pytest.skip("no reference data: set SQLMINE_SHARED to its folder")
    return SHARED
