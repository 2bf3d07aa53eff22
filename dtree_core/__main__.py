"""`python -m dtree_core` is the `dtree` command."""

import sys

from dtree_core.cli import main

if __name__ == "__main__":
    sys.exit(main())
