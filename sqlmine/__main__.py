"""The process behind `sqlmine` and `python -m sqlmine`."""

import sys

from sqlmine.cli import main


class WithoutPandas:
    """Arrow imports pandas wherever it is installed, which takes longer than a small job."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("The command line does not use pandas.", name=name)


def run() -> None:
    if not any("sc://" in argument for argument in sys.argv):  # Spark Connect needs it
        sys.meta_path.insert(0, WithoutPandas())
    main(prog_name="sqlmine")


if __name__ == "__main__":
    run()
