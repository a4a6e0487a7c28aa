"""Replaces the rows of a Spark table, and keeps what else belongs to it."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack

from pyspark.sql import DataFrame, SparkSession

from sqlmine.engines.names import Name
from sqlmine.engines.spark.connection import sql_name

OVERWRITE_MODE = "spark.sql.sources.partitionOverwriteMode"


def rename(spark: SparkSession, old: Name, new: Name) -> None:
    """A table stays in its catalogue, which the new name must leave out."""
    within = new[1:] if len(new) > 2 else new
    spark.sql(f"ALTER TABLE {sql_name(old)} RENAME TO {sql_name(within)}")


def refill(spark: SparkSession, name: Name, rows: DataFrame) -> None:
    """Put rows of the table's own columns, in its order, in the place of those that it has."""
    with ExitStack() as undo:
        # "dynamic" would keep the partitions for which the result has no row.
        if (mode := str(spark.conf.get(OVERWRITE_MODE))).upper() != "STATIC":
            spark.conf.set(OVERWRITE_MODE, "STATIC")
            undo.callback(spark.conf.set, OVERWRITE_MODE, mode)
        _with_backup(spark, name, rows, lambda new: new.write.insertInto(sql_name(name), True))


def remake(spark: SparkSession, name: Name, staged: Name) -> None:
    """Give a table other columns. An external one keeps its location and its format."""
    facts = described(spark, name)
    if facts.get("Type") != "EXTERNAL":
        return _swap(spark, name, staged)

    def write(rows: DataFrame) -> None:
        rows.write.saveAsTable(
            sql_name(name), facts["Provider"], "overwrite", path=facts["Location"]
        )

    return _with_backup(spark, name, spark.table(sql_name(staged)), write)


def described(spark: SparkSession, name: Name) -> dict[str, str]:
    """What the catalogue says of a table, such as its `Type` and `Location`."""
    rows = [tuple(row[:2]) for row in spark.sql(f"DESCRIBE EXTENDED {sql_name(name)}").collect()]
    return dict(rows[rows.index(("# Detailed Table Information", "")) :])


def _with_backup(
    spark: SparkSession, name: Name, rows: DataFrame, write: Callable[[DataFrame], None]
) -> None:
    """Spark deletes a table's files before it writes new ones, so keep the old rows till then."""
    backup = sql_name(_retired(name))
    spark.table(sql_name(name)).write.saveAsTable(backup, "parquet")
    try:
        write(rows)
    except BaseException:
        write(spark.table(backup))
        spark.sql(f"DROP TABLE {backup} PURGE")
        raise
    spark.sql(f"DROP TABLE {backup} PURGE")


def _swap(spark: SparkSession, name: Name, staged: Name) -> None:
    """The built-in catalogue cannot replace in one step, so the old table outlives the swap."""
    retired = _retired(name)
    rename(spark, name, retired)
    try:
        rename(spark, staged, name)
    except BaseException:
        rename(spark, retired, name)
        raise
    spark.sql(f"DROP TABLE {sql_name(retired)}")


def _retired(name: Name) -> Name:
    return (*name[:-1], f"{name[-1]}_replaced_{secrets.token_hex(4)}")
