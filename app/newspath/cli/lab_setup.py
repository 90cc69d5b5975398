"""What every `newspath lab` command shares."""

import logging

from platformdirs import user_cache_path

DEFAULT_WORK = user_cache_path("newspath", False) / "lab"


def log_progress() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("newspath_engine").setLevel(logging.INFO)
