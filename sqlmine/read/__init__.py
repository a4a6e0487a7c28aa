"""Turns a table, query, frame or file into lines in scratch."""

from sqlmine.read.reading import Relation
from sqlmine.read.source import Source, relation

__all__ = ["Relation", "Source", "relation"]
