"""An analyst's questions: the best rows, chosen items, taxonomies, groups and money.

`scene` rewrites the lines before the search, `search` narrows the search itself, and `asking`
turns what it finds into a `Listing`.
"""

from sqlmine.questions.asking import ItemsetQuestion, Question, RuleQuestion
from sqlmine.questions.listing import Legend, Listing
from sqlmine.questions.selection import Selection
from sqlmine.questions.taxonomy import Taxonomy

__all__ = [
    "ItemsetQuestion",
    "Legend",
    "Listing",
    "Question",
    "RuleQuestion",
    "Selection",
    "Taxonomy",
]
