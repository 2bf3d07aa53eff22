"""Run an exported CASE expression in SQLite."""

import sqlite3
from contextlib import closing


def run_sql(sql, rows):
    names = ", ".join('"' + name.replace('"', '""') + '"' for name in rows[0])
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE t ({names})")
        slots = ", ".join("?" * len(rows[0]))
        database.executemany(f"INSERT INTO t VALUES ({slots})", [list(r.values()) for r in rows])
        return [value for (value,) in database.execute(f"SELECT {sql} FROM t ORDER BY rowid")]
