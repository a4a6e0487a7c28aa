"""Finds the tables and files that a query reads, from Spark's plans."""

import re
from urllib.parse import unquote

from pyspark.sql import DataFrame, SparkSession

from sqlmine.engines import names
from sqlmine.engines.inputs import Inputs
from sqlmine.engines.names import Name
from sqlmine.engines.spark import replacing, scratch

# A plan comes only as text. The analysed one has each table's full name, through any view or cache.
TABLE = re.compile(r"^[ :|+-]*SubqueryAlias (.+\..+)$", re.MULTILINE)
LOCATION = re.compile(r"^Location: \w+ \[(.+?)(?:, \.\.\. \d+ entries)?\]$", re.MULTILINE)


def of_query(spark: SparkSession, select: str) -> Inputs:
    def plan(mode: str) -> str:
        return str(spark.sql(f"EXPLAIN {mode} {select}").collect()[0][0])

    tables = [_folded(names.split(name)) for name in TABLE.findall(plan("EXTENDED"))]
    # The list of files leaves out subqueries and caches, and the plan all but a first location.
    places = [*map(unquote, spark.sql(select).inputFiles()), *LOCATION.findall(plan("FORMATTED"))]
    return Inputs(frozenset(tables)) + _at(places)


def of_frame(frame: DataFrame) -> Inputs:
    view, spark = scratch.fresh_name(), frame.sparkSession
    frame.where("true").createTempView(view)  # dropping the frame's own view would uncache it
    try:
        return of_query(spark, f"SELECT * FROM {view}")
    finally:
        spark.catalog.dropTempView(view)


def of_table(spark: SparkSession, name: Name) -> Inputs:
    """A table's name and its location, which another table or a path may share."""
    location = replacing.described(spark, name).get("Location")
    return Inputs(frozenset({_folded(name)})) + _at([unquote(location)] if location else [])


def _folded(name: Name) -> Name:
    return tuple(map(str.lower, name))


def _at(places: list[str]) -> Inputs:
    return Inputs(files=frozenset(re.sub(r"^file:/*", "/", place) for place in places))
