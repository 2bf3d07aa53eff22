"""Grow a tree. Start reading at `engine`, which asks `search` and `choice` about each level."""

from dtree_core.grow.columns import prepare
from dtree_core.grow.edits import Edit
from dtree_core.grow.engine import grow, grow_each

__all__ = ["Edit", "grow", "grow_each", "prepare"]
