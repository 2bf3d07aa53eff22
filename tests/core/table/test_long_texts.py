"""Text columns far into a long file, where NumPy reads them into fields of a fixed width."""

import numpy as np
import pytest

from dtree_core.table import read_table


@pytest.mark.parametrize("letters", ["abc", "是否à\x85"])
def test_ever_longer_and_many_different_texts_come_through_whole(letters):
    random = np.random.default_rng(0)
    lengths = np.sort(random.integers(0, 60, 40_000))
    lengths[30_000] = 3000
    texts = [f"[{i % 9000}{(letters * n)[:n]}]" for i, n in enumerate(lengths.tolist())]
    lines = [f"{i / 4},{text},{letters[i % 2]}" for i, text in enumerate(texts)]
    table = read_table("\n".join(["x,text,y", *lines]).encode(), encoding="utf-8")
    assert table.column("text").written(slice(None)) == texts
    assert len(table.column("text").spec.levels) == len(set(texts))
    assert table.column("x").values.tolist() == [i / 4 for i in range(len(texts))]
