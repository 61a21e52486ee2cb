"""A PostgreSQL database, as its administrator sees it."""

from collections import Counter

import psycopg

from support.faults import PUBLISHED


class Database:
    def __init__(self, url, name, folder):
        self.url, self.name, self.folder = url, name, folder

    def query(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            found = connection.execute(statement)
            return found.fetchall() if found.description else None

    def assert_equals(self, project, prefix="", but=()):
        """It has the published file's tables and no others, with the same columns and rows."""
        listed = (
            "select table_schema || '.' || table_name, column_name from information_schema.columns "
            "where table_schema not in ('pg_catalog', 'information_schema', 'public') "
            "and table_schema not like '%bridgehead' and table_name != 'marts'"
        )
        wanted = {}
        for table, column in project.query(listed, file=PUBLISHED):
            wanted.setdefault(table, []).append(column)
        found = {row for row in self.query(listed) if row[0].startswith(prefix)}
        assert found == {(prefix + name, c) for name, columns in wanted.items() for c in columns}
        with psycopg.connect(self.url) as connection:
            for table in wanted.keys() - set(but):
                values = ", ".join(f'"{column}"' for column in wanted[table])
                ours = project.query(f"select {values} from {table}", file=PUBLISHED)
                theirs = connection.execute(f"select {values} from {prefix}{table}").fetchall()
                assert Counter(theirs) == Counter(ours), table

    def holds_bytes(self, text):
        """Whether any file of this database's tables has the text."""
        [(number,)] = self.query(f"select oid from pg_database where datname = '{self.name}'")
        self.query("checkpoint")
        files = (self.folder / "base" / str(number)).iterdir()
        return any(text.encode() in file.read_bytes() for file in files)
