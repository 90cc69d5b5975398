"""The public models that ours are built on. An installer carries them; otherwise each is downloaded once."""

import errno
import json
import logging
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from tokenizers import Tokenizer
from tokenizers.implementations import BertWordPieceTokenizer
from torch import Tensor
from tqdm import tqdm

from newspath_engine.errors import NewspathError
from newspath_engine.models.bert import Bert, Checkpoint
from newspath_resources import WEIGHTS

TAGGER_BASE = "dslim/bert-base-NER"
READER_BASE = "sentence-transformers/all-MiniLM-L12-v2"
TEXT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# Our weights were trained on top of exactly these, so a later upload under the same name must not reach us.
REVISIONS = {
    TAGGER_BASE: "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    READER_BASE: "a50ef00143b4d5391434df20ae11632588ac25be",
    TEXT_ENCODER: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
# The layers that we run. The tagger's upper half doubles its time for under a point of F1.
DEPTHS = {TAGGER_BASE: 6, READER_BASE: 12, TEXT_ENCODER: 6}
BUNDLED = WEIGHTS.with_name("pretrained")

_TENSORS = "model.safetensors"
_FILES = ["config.json", _TENSORS, "vocab.txt", "tokenizer_config.json"]
_ENCODER_TENSOR = re.compile(r"(?:bert\.)?((?:embeddings|encoder\.layer\.(\d+))\..*(?:weight|bias))")
_WORTH_A_BAR = 1_000_000

# Its notes on retries and tokens are nothing that our users can act on.
logging.getLogger("huggingface_hub").setLevel(logging.ERROR)

DownloadProgress = Callable[[str, float], None]
"""Called with a model's name and the share of it that has arrived."""


def folder_of(name: str, progress: DownloadProgress | None = None) -> Path:
    """Without `progress`, a download shows a bar on standard error."""
    if BUNDLED.is_dir():
        return BUNDLED / name

    class Bar(tqdm):
        def __init__(self, *_: object, total: int | None = None, initial: int = 0, **__: object) -> None:
            large = (total or 0) > _WORTH_A_BAR
            super().__init__(
                desc=name, total=total, initial=initial, unit="B", unit_scale=True, disable=not large
            )

        def display(self, msg: str | None = None, pos: int | None = None) -> bool:
            if progress is None:
                return bool(super().display(msg, pos))
            progress(name, self.n / (self.total or 1))
            return True

    def fetch(file: str) -> str:
        # Asking the hub about a file that we already have would be a request the user never chose.
        revision = REVISIONS.get(name)
        cached = try_to_load_from_cache(name, file, revision=revision)
        if isinstance(cached, str):
            return cached
        return hf_hub_download(name, file, revision=revision, tqdm_class=Bar)

    try:
        paths = [fetch(file) for file in _FILES]
    except Exception as error:  # The hub client raises its HTTP library's errors as well as its own.
        raise NewspathError(
            f"The model {name} is missing and could not be downloaded; {_remedy(error)} and try again."
        ) from error
    return Path(paths[0]).parent


def _remedy(error: Exception) -> str:
    code = getattr(error, "errno", None)
    if code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"free some space on the disk of {constants.HF_HUB_CACHE}"
    if code in (errno.EACCES, errno.EROFS):
        return f"make {constants.HF_HUB_CACHE} writable"
    return "check the connection"


def load_bert(name: str) -> tuple[Bert, Tokenizer]:
    folder = folder_of(name)
    try:
        heads = json.loads((folder / "config.json").read_bytes())["num_attention_heads"]
        lower = json.loads((folder / "tokenizer_config.json").read_bytes())["do_lower_case"]
        words = (folder / "vocab.txt").read_text("utf-8").removesuffix("\n").split("\n")
        bert = Bert(Checkpoint(_encoder_tensors(name)), DEPTHS[name], heads)
        if len(words) != len(bert.words):
            raise ValueError("The vocabulary does not fit the embeddings.")
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        remedy = (
            "install Newspath again"
            if BUNDLED.is_dir()
            else f"delete {folder.parent.parent} to download it again"
        )
        raise NewspathError(f"The model {name} is damaged; {remedy}.") from error
    vocabulary = {word: number for number, word in enumerate(words)}
    tokenizer = Tokenizer.from_str(BertWordPieceTokenizer(vocabulary, lowercase=lower).to_str())
    # "[SEP]" in an article is text.
    tokenizer.encode_special_tokens = True
    return bert, tokenizer


def bundle_models(folder: Path) -> None:
    """Writes what `load_bert` reads of each model and no more, for an installer to carry as `BUNDLED`."""
    for name in REVISIONS:
        (folder / name).mkdir(parents=True, exist_ok=True)
        save_file(_encoder_tensors(name), folder / name / _TENSORS)
        for file in set(_FILES) - {_TENSORS}:
            shutil.copyfile(folder_of(name) / file, folder / name / file)


def _encoder_tensors(name: str) -> dict[str, Tensor]:
    """In half precision, so that a download and an installer's smaller copy give the same results."""
    with safe_open(folder_of(name) / _TENSORS, "pt") as file:
        found = filter(None, map(_ENCODER_TENSOR.fullmatch, file.keys()))
        return {key[1]: file.get_tensor(key[0]).half() for key in found if int(key[2] or 0) < DEPTHS[name]}
