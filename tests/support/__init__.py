"""Tables, slow oracles and comparisons that the tests share."""

import pytest

pytest.register_assert_rewrite(
    *(f"{__name__}.{name}" for name in ("brute_force", "peers", "trees"))
)
