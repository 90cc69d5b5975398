"""The SQLite file: schema, migrations and transactions."""
