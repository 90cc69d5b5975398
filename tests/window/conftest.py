import pytest
from analyst import Analyst


@pytest.fixture
def analyst(qtbot, tmp_path, models):
    someone = Analyst(qtbot, tmp_path, models)
    yield someone
    someone.quit()
