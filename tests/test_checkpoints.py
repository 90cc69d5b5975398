import pytest
import torch

from newspath_engine import NewspathError
from newspath_engine.lab.checkpoints import kept_json, kept_weights


def never():
    raise AssertionError("This work was done before.")


def test_finished_work_is_read_back_exactly(tmp_path):
    first, second = torch.nn.Linear(3, 2), torch.nn.Linear(3, 2)
    kept_weights(tmp_path / "a.safetensors", first, lambda: torch.nn.init.normal_(first.weight))
    assert torch.equal(kept_weights(tmp_path / "a.safetensors", second, never).weight, first.weight)
    assert kept_json(tmp_path / "a.json", lambda: [1 / 3]) == kept_json(tmp_path / "a.json", never) == [1 / 3]


@pytest.mark.parametrize(
    "keep", [lambda path: kept_json(path, list), lambda path: kept_weights(path, torch.nn.Linear(1, 1), list)]
)
def test_a_checkpoint_that_is_cut_short_or_cannot_be_written_is_named(tmp_path, keep):
    keep(path := tmp_path / "one")
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(NewspathError, match="one cannot be read"):
        keep(path)
    with pytest.raises(NewspathError, match="two cannot be written"):
        keep(path / "two")
