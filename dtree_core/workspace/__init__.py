"""What the page calls: named commands, with JSON in and out."""

from dtree_core.workspace.project import Project
from dtree_core.workspace.registry import command, commands
from dtree_core.workspace.state import Workspace

__all__ = ["Project", "Workspace", "command", "commands"]
