import numpy as np
import pandas as pd

from dtree_core.table import UNSEEN, as_table, conform
from tests.support.files import contents

FRAME = pd.DataFrame(
    {
        "count": pd.array([1, None, 3], "Int64"),
        "code": pd.array(["01", None, "NA"], "string"),
        "flag": pd.array([True, None, False], "boolean"),
        "size": pd.Categorical(["low", None, "high"], ["low", "mid", "high"], ordered=True),
        "group": pd.Categorical([2, 1, None]),
        "day": pd.to_datetime(["2024-01-02", None, "2024-01-03"]),
        "moment": pd.to_datetime(["2024-01-02 08:00+08:00", None, "2024-01-02 09:30+08:00"]),
        "mixed": ["a", np.nan, pd.NA],
    }
)


def test_every_kind_of_series():
    table = as_table(FRAME)
    assert contents(table) == {
        "count": [1, None, 3],
        "code": ["01", None, "NA"],
        "flag": ["True", None, "False"],
        "size": ["low", None, "high"],
        "group": ["2", "1", None],
        "day": ["2024-01-02", None, "2024-01-03"],
        "moment": ["2024-01-02 00:00:00", None, "2024-01-02 01:30:00"],
        "mixed": ["a", None, None],
    }
    assert table.column("size").spec.levels == ("low", "high")
    assert table.column("size").spec.ordered


def test_a_frame_is_matched_by_name():
    table = as_table(FRAME)
    specs = [column.spec for column in table.columns]
    wanted = [column.values for column in table.columns]
    np.testing.assert_array_equal(conform(FRAME.iloc[:, ::-1], specs), wanted)
    new = pd.DataFrame({"size": ["high", "mid"], "group": [1.0, np.nan]})
    np.testing.assert_array_equal(conform(new, specs[3:5]), [[1, UNSEEN], [0, np.nan]])
