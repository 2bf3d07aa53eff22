"""Small tables, full of repeats and ties, and settings to grow trees on them."""

import os

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from tests.support.tables import dataset

# DTREE_EXAMPLES=5000 searches longer, and with fresh random examples.
_N_EXAMPLES = int(os.environ.get("DTREE_EXAMPLES", "0"))
seeded = settings(
    max_examples=_N_EXAMPLES or 60,
    derandomize=not _N_EXAMPLES,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

FEATURE_VALUES = [
    ["a", "b"],
    ["a", "b", "c", "d", "e"],
    [0.0, 1.0, 2.0],
    [-2.5, -0.0, 0.0, 0.1, 0.7, 3.0, 1e6, 1e6 + 0.5],
    [n / 4 for n in range(40)],
]
CLASSES = [["no", "yes"], ["p", "q", "r"], list("ABCDEFG")]
NUMBERS = [[0.0, 1.0], [-3.0, 0.25, 0.5, 2.0, 7.0, 40.0]]
WHOLE_WEIGHTS, ANY_WEIGHTS = [1.0, 2.0, 3.0], [0.1, 0.5, 1.0, 2.7]


@st.composite
def datasets(draw, targets=CLASSES + NUMBERS, weights=(None, ANY_WEIGHTS), most_rows=30):
    n_rows = draw(st.integers(2, most_rows))

    def cells(values, gaps=0):
        # One draw for a whole column is many times faster than one for each cell.
        picks = draw(st.binary(min_size=n_rows, max_size=n_rows))
        values = values + [None] * gaps
        return [values[pick % len(values)] for pick in picks]

    kinds = draw(st.lists(st.sampled_from(FEATURE_VALUES), min_size=1, max_size=4))
    has_gaps = draw(st.booleans())
    columns = {
        f"x{index}": cells(values, has_gaps * (len(values) // 4 + 1))
        for index, values in enumerate(kinds)
    }
    columns["y"] = cells(draw(st.sampled_from(targets)))
    amounts = draw(st.sampled_from(weights))
    return dataset(columns, amounts and np.array(cells(amounts)))


@st.composite
def growing(draw, data, algorithms=("cart", "id3", "c45", "j48")):
    """Settings for an unpruned tree."""
    algorithm = draw(st.sampled_from(algorithms)) if data.n_classes else "cart"
    options = {
        "max_depth": st.integers(0, 4),
        "min_samples_split": st.integers(2, 8),
        "min_samples_leaf": st.integers(1, 3),
        "min_gain": st.sampled_from([0, 0.05]),
    }
    if algorithm == "cart":
        options["categories"] = st.just("one-vs-rest")
        options |= {"criterion": st.just("entropy")} if data.n_classes else {}
    else:
        options["empty_branches"] = st.booleans()
        options |= {"mean_gain_rule": st.booleans()} if algorithm == "c45" else {}
    names = draw(st.lists(st.sampled_from(list(options)), max_size=3))
    return {"algorithm": algorithm, "prune": "none"} | {name: draw(options[name]) for name in names}


@st.composite
def problems(draw, algorithms=("cart", "id3", "c45", "j48"), **kind_of_table):
    data = draw(datasets(**kind_of_table))
    return data, draw(growing(data, algorithms))
