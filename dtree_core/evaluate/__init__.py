"""Score a whole fit on rows that had no part in it. Start reading at `held_out`."""

from dtree_core.evaluate.held_out import Evaluation, evaluate
from dtree_core.evaluate.importance import importance
from dtree_core.evaluate.scored import Score, Scored

__all__ = ["Evaluation", "Score", "Scored", "evaluate", "importance"]
