import gc

import pytest
from analyst import Analyst


@pytest.fixture
def analyst(qtbot, tmp_path, models):
    gc.disable()  # As in the program: on a job's thread it could destroy a widget.
    someone = Analyst(qtbot, tmp_path, models)
    yield someone
    someone.quit()
    gc.collect(0)
    gc.enable()
