"""Decision trees that show their working."""

__version__ = "0.1.0"
