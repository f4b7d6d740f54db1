"""Whisper under CTranslate2: a window of sound in, its language and its timed words out."""

import re
import zlib
from collections.abc import Iterator, Sequence

import ctranslate2
import numpy as np
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer

from sottovoce.audio.timeline import FRAME, RATE, Span, to_samples
from sottovoce.models import model_folder
from sottovoce.speech.transcript import Word
from sottovoce.speech.whisper_conversion import converted_folder
from sottovoce.speech.whisper_languages import UNSPACED
from sottovoce.speech.whisper_windows import WINDOW

_EARLY = 2 * FRAME  # how far ahead of the sound the alignment runs, at the median
# Whisper sometimes drops all capitals and punctuation, without which few names are found. An example brings them back.
_UNPUNCTUATED = re.compile(r"[^A-HJ-Z.,?!]{200}|^[^A-HJ-Z.,?!]{30,}$")
_PUNCTUATED = " Okay, I see. So, what happened on Monday?"
_LONGEST_PROMPT = 120  # tokens; with the text, they must fit the decoder's 448
_LOOPING = 2.6  # text that compresses better than this is a phrase repeated without end


class Whisper:
    def __init__(self, name: str, device: str, threads: int) -> None:
        self._vocabulary = tokenizers.Tokenizer.from_file(str(model_folder(name) / "tokenizer.json"))
        self._features = FeatureExtractor()
        folder = str(converted_folder(name))
        if device == "cuda":
            try:
                self._model = ctranslate2.models.Whisper(folder, "cuda", compute_type="auto")
                self.encode(np.zeros(RATE, np.float32))
                return
            except (RuntimeError, ValueError):
                pass  # CTranslate2 needs CUDA libraries of its own, which a computer where torch sees a GPU may lack
        self._model = ctranslate2.models.Whisper(folder, compute_type="int8", intra_threads=threads)

    def encode(self, samples: np.ndarray, length: int = WINDOW) -> np.ndarray:
        """(n,) -> (1, length // 320, width). A `length` under 30 s is quicker, but good for the language only."""
        mel = self._features(np.pad(samples, (0, length - len(samples))), padding=0)
        return np.array(self._model.encode(_view(mel[None]), to_cpu=True))

    def languages(self, encoded: np.ndarray) -> dict[str, float]:
        """Each language's probability, the likeliest first."""
        return {token.strip("<|>"): share for token, share in self._model.detect_language(_view(encoded))[0]}

    def words(self, encoded: np.ndarray, length: int, language: str, names: Sequence[str]) -> list[Word]:
        """Timed from the window's start. Having just "heard" the names, Whisper is likelier to recognize them."""
        tokenizer = Tokenizer(self._vocabulary, True, "transcribe", language)
        hint = f" {', '.join(names)}." if names else ""
        tokens = self._decode(encoded, length, tokenizer, hint)
        if language == "en" and _UNPUNCTUATED.search(tokenizer.decode(tokens)):
            tokens = self._decode(encoded, length, tokenizer, hint + _PUNCTUATED) or tokens
        if not tokens:
            return []
        aligned = self._model.align(_view(encoded), tokenizer.sot_sequence, [tokens], max(2 * length // FRAME, 2))[0]
        rows, frames = np.array(aligned.alignments).T
        starts = frames[np.searchsorted(rows, np.arange(len(tokens) + 1)).clip(max=len(rows) - 1)] * FRAME + _EARLY
        pieces, groups = tokenizer.split_tokens_on_unicode(tokens)
        ends = np.cumsum([len(group) for group in groups])
        timed = [
            Word(Span(int(starts[a]), int(starts[b])), piece, min(aligned.text_token_probs[a:b]))
            for piece, a, b in zip(pieces, [0, *ends], ends, strict=False)
        ]
        return list(_whole_words(timed, language not in UNSPACED, length))

    def _decode(self, encoded: np.ndarray, length: int, tokenizer: Tokenizer, hint: str) -> list[int]:
        """There are no tokens where it hears no speech, or falls into a loop."""
        prompt = [tokenizer.sot_prev, *tokenizer.encode(hint)[-_LONGEST_PROMPT:]] if hint else []
        result = self._model.generate(
            _view(encoded),
            [[*prompt, *tokenizer.sot_sequence, tokenizer.no_timestamps]],
            beam_size=1,  # a beam search prefers the text that skips a sentence with a hard name in it
            max_length=min(448, 2 * max(len(prompt), 30 + 15 * length // RATE)),  # it writes half of this at most
            return_scores=True,
            return_no_speech_prob=True,
        )[0]
        tokens = [token for token in result.sequences_ids[0] if token < tokenizer.eot]
        text = tokenizer.decode(tokens).encode()
        invented = result.no_speech_prob > 0.6 and result.scores[0] < -0.5
        return [] if invented or len(text) > _LOOPING * len(zlib.compress(text)) else tokens


def _view(array: np.ndarray) -> ctranslate2.StorageView:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(array))


def _whole_words(pieces: list[Word], spaced: bool, length: int) -> Iterator[Word]:
    """Joins the pieces of each word. Punctuation adds no time, since it is aligned with the pause that follows."""
    groups: list[list[Word]] = []
    for piece in pieces:
        begins = piece.text.startswith(" ") or not (spaced or not _is_spoken(piece))
        if not groups or (begins and any(map(_is_spoken, groups[-1]))):
            groups.append([])
        groups[-1].append(piece)
    for number, group in enumerate(groups):
        if spoken := list(filter(_is_spoken, group)):
            text = "".join(piece.text for piece in group)
            end = min(max(spoken[-1].span.end, spoken[0].span.start + FRAME), length)
            start = max(min(spoken[0].span.start, end - FRAME), end - _longest(text))
            lead = " " if spaced and not number and not text.startswith(" ") else ""
            yield Word(Span(start, end), lead + text, min(piece.probability for piece in spoken))


def _is_spoken(piece: Word) -> bool:
    return bool(re.search(r"\w", piece.text))


def _longest(text: str) -> int:
    """How long a word can last. Alignment stretches a word over any speech that was skipped before it."""
    spelled = sum(c.isdigit() or c in "-.@" for c in text.rstrip(".")) + sum(c.isupper() for c in text.strip()[1:])
    return to_samples(0.5 + 0.1 * len(text.strip()) + 0.6 * spelled)
