"""Articles coming into the library, from files, the inbox and feeds, and leaving it."""
