"""JSON: the saved format, with the model alone."""

from dtree_core.messages import Language
from dtree_core.model import Model
from dtree_core.saved import document_text, to_document


def to_json(model: Model, language: Language) -> str:
    return document_text(to_document(model))
