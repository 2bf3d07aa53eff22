"""The saved format: one JSON object with a model and, if asked for, the table that it came from."""

from dtree_core.saved.reading import Saved, SavedFile, read_model, read_saved
from dtree_core.saved.source import Source, pack
from dtree_core.saved.writing import FORMAT, document_text, to_document

__all__ = [
    "FORMAT",
    "Saved",
    "SavedFile",
    "Source",
    "document_text",
    "pack",
    "read_model",
    "read_saved",
    "to_document",
]
