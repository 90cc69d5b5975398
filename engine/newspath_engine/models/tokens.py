"""An article's subword tokens, and the overlapping windows in which an encoder reads all of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from tokenizers import Tokenizer

from newspath_engine.articles.article import Span, sentence_at

WINDOW = 510  # BERT's 512 positions, less the two marks around the text


class Tokens:
    def __init__(self, tokenizer: Tokenizer, text: str, sentences: Sequence[Span]) -> None:
        encoding = tokenizer.encode(text, add_special_tokens=False)
        self.ids: list[int] = encoding.ids
        self.starts: list[int] = [start for start, _ in encoding.offsets]
        self.ends: list[int] = [end for _, end in encoding.offsets]
        words = encoding.word_ids
        self.opens_word = [i == 0 or words[i] != words[i - 1] for i in range(len(words))]
        self.sentence = [sentence_at(sentences, start) for start in self.starts]
        self._marks: list[int] = tokenizer.encode("").ids

    def __len__(self) -> int:
        return len(self.ids)

    def covering(self, start: int, end: int) -> range:
        """The tokens that overlap these characters."""
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def opens_sentence(self, token: int) -> bool:
        return token == 0 or self.sentence[token] != self.sentence[token - 1]

    def marked_ids(self, window: range) -> list[int]:
        return [self._marks[0], *self.ids[window.start : window.stop], self._marks[1]]

    def windows(self, overlap: int, size: int = WINDOW) -> list[range]:
        """Windows that share about `overlap` tokens, and break between sentences where they can."""
        windows = []
        start = 0
        while len(self) - start > size:
            stop = self._break_before(start + size, start + size * 3 // 4)
            windows.append(range(start, stop))
            start = self._break_before(stop - overlap, max(stop - overlap - size // 4, start + size // 4))
        return [*windows, range(start, len(self))] if self.ids else []

    def _break_before(self, token: int, earliest: int) -> int:
        nearby = range(token, earliest, -1)
        breaks = [i for i in nearby if self.opens_sentence(i)] or [i for i in nearby if self.opens_word[i]]
        return breaks[0] if breaks else token
