"""The library's tables. A change here needs a migration in `migrations/versions`."""

from newspath_engine.store.schema.desk import *  # noqa: F403
from newspath_engine.store.schema.graph import *  # noqa: F403
