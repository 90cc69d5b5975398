"""Stock models, run as their makers run them, for our own times to be set against."""

import torch
from transformers import AutoModel, AutoTokenizer, pipeline
from transformers.utils import logging

from newspath_engine.models.pretrained import TAGGER_BASE, TEXT_ENCODER, folder_of


class References:
    """Each reads the whole text, in windows that do not overlap."""

    def __init__(self, device: torch.device) -> None:
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self._names = pipeline(
            "token-classification",
            str(folder_of(TAGGER_BASE)),
            aggregation_strategy="first",
            stride=0,
            device=device,
        )
        self._tokenizer = AutoTokenizer.from_pretrained(folder_of(TEXT_ENCODER))
        self._encoder = AutoModel.from_pretrained(folder_of(TEXT_ENCODER)).to(device)

    def find_names(self, text: str) -> list[dict[str, str]]:
        return self._names(text)

    @torch.inference_mode()
    def encode(self, text: str) -> list[torch.Tensor]:
        windows = self._tokenizer(text, truncation=True, max_length=512, return_overflowing_tokens=True)
        return [
            self._encoder(torch.tensor([ids], device=self._encoder.device)).last_hidden_state[0].cpu()
            for ids in windows.input_ids
        ]
