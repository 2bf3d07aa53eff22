"""A table opened in a workspace, to be asked as the worker asks."""

import json

from dtree_core.progress import finish
from dtree_core.samples import sample_path
from dtree_core.workspace import Workspace
from dtree_core.workspace.project import new_project

FIRST_VIEW = {"root": 0, "depth": None, "opened": [], "closed": [], "offset": 0}
ALL_OPEN = {**FIRST_VIEW, "depth": 10**6}


class Opened:
    def __init__(self, source, **settings):
        self.workspace = Workspace()
        self.workspace.add_file("a", source if isinstance(source, bytes) else source.read_bytes())
        self.project = {**new_project("a", "a.csv"), "settings": settings}

    def reply(self, name, **arguments):
        arguments = json.dumps({"project": self.project, **arguments})
        return json.loads(finish(self.workspace.call(name, arguments)))

    def ask(self, name, **arguments):
        return self.reply(name, **arguments)["result"]

    def about_tree(self, name, ghosts=False, **arguments):
        return self.ask(name, ghosts=ghosts, step=None, **arguments)

    def lines(self, view=ALL_OPEN, ghosts=False):
        return self.about_tree("tree_outline", ghosts, view=view)["lines"]

    def fit(self):
        return finish(self.workspace.fit(self.project))


def loan(**settings):
    return Opened(sample_path("loan_en.csv"), algorithm="id3", **settings)
