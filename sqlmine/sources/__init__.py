"""Turns a table, query, frame or file into lines in scratch."""

from sqlmine.sources.reading import Relation
from sqlmine.sources.source import Source, relation

__all__ = ["Relation", "Source", "relation"]
