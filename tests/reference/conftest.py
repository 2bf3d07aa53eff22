import functools
import gzip
import json

import pytest

from tests.support.tables import dataset, read_columns


@pytest.fixture(scope="session")
def expected(reference):
    """expected(table, peer) gives the dataset and the peer's runs on it."""

    @functools.cache
    def table(file):
        return dataset(read_columns(reference / "data" / file))

    @functools.lru_cache(maxsize=1)
    def load(name, peer):
        (path,) = (reference / "expected").glob(f"{name}.{peer}.json*")
        content = path.read_bytes()
        record = json.loads(gzip.decompress(content) if path.suffix == ".gz" else content)
        return table(record["file"]), record["runs"]

    return load
