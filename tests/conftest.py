import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest
from hypothesis import settings

from newspath_engine import Library
from newspath_engine.library.models import Models

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_default_library(monkeypatch, tmp_path):
    monkeypatch.setenv("NEWSPATH_LIBRARY", str(tmp_path / "default.sqlite"))


@pytest.fixture(scope="session")
def models():
    return Models()


@pytest.fixture
def library(tmp_path, models):
    with Library(tmp_path / "library.sqlite", models) as opened:
        yield opened
