"""The public models that ours are built on. Each is downloaded once and then read from disk."""

import errno
import logging
from collections.abc import Callable
from pathlib import Path

from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
from safetensors import SafetensorError
from tokenizers import Tokenizer
from tqdm import tqdm
from transformers import AutoTokenizer, BertModel
from transformers.utils import logging as transformers_logging

from newspath_engine.errors import NewspathError

TAGGER_BASE = "dslim/bert-base-NER"
READER_BASE = "sentence-transformers/all-MiniLM-L12-v2"
TEXT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# Our weights were trained on top of exactly these, so a later upload under the same name must not reach us.
REVISIONS = {
    TAGGER_BASE: "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    READER_BASE: "a50ef00143b4d5391434df20ae11632588ac25be",
    TEXT_ENCODER: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}

_FILES = ["config.json", "model.safetensors", "vocab.txt", "tokenizer_config.json"]
_WORTH_A_BAR = 1_000_000

# Their notes on unused weights, retries and tokens are nothing that our users can act on.
transformers_logging.set_verbosity_error()
transformers_logging.disable_progress_bar()
logging.getLogger("huggingface_hub").setLevel(logging.ERROR)

DownloadProgress = Callable[[str, float], None]
"""Called with a model's name and the share of it that has arrived."""


def folder_of(name: str, progress: DownloadProgress | None = None) -> Path:
    """Without `progress`, a download shows a bar on standard error."""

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


def load_bert(name: str) -> tuple[BertModel, Tokenizer]:
    folder = folder_of(name)
    try:
        bert = BertModel.from_pretrained(
            folder, add_pooling_layer=False, use_safetensors=True, attention_probs_dropout_prob=0.0
        )
        tokenizer = AutoTokenizer.from_pretrained(folder).backend_tokenizer
    except (OSError, ValueError, SafetensorError) as error:
        raise NewspathError(
            f"The model {name} is damaged; delete {folder.parent.parent} to download it again."
        ) from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # "[SEP]" in an article is text.
    tokenizer.encode_special_tokens = True
    return bert.requires_grad_(False), tokenizer
