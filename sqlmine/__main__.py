"""The process behind `sqlmine` and `python -m sqlmine`."""

import os
import sys

from sqlmine.cli import main


class WithoutPandas:
    """Arrow imports pandas wherever it is installed, which takes longer than a small job."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("The command line does not use pandas.", name=name)


def run() -> None:
    if sys.platform == "linux":
        import resource

        # Arrow's own allocator reserves a gigabyte of addresses, too many under `ulimit -v`.
        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Spark Connect needs pandas, and a job file may name it.
    if sys.argv[1:2] != ["run"] and not any("sc://" in argument for argument in sys.argv):
        sys.meta_path.insert(0, WithoutPandas())
    main(prog_name="sqlmine")


if __name__ == "__main__":
    run()
