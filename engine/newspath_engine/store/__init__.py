"""The SQLite file: schema, migrations, transactions and backups."""
