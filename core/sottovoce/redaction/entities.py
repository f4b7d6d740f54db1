"""People, places and organisations in English text, by BERT fine-tuned on CoNLL-2003."""

from collections.abc import Iterator

import torch
from tokenizers import BertWordPieceTokenizer

from sottovoce.models import model_folder
from sottovoce.progress import Progress, silent
from sottovoce.redaction.mentions import Mention
from sottovoce.redaction.regions import Kind
from sottovoce.redaction.transformer import LayerNames, Transformer

STAGE = "Finding names"

_MODEL = "bert-base-ner"
_NAMES = LayerNames(
    "bert.encoder.layer",
    ("attention.self.query", "attention.self.key", "attention.self.value"),
    "attention.output.dense",
    "attention.output.LayerNorm",
    "intermediate.dense",
    "output.dense",
    "output.LayerNorm",
)
_KINDS: tuple[Kind, ...] = ("name", "organisation", "place")  # the labels from 3 on, two for each
_STEP, _CONTEXT = 96, 16  # tokens
_LIKELY = 0.3


class EntityModel:
    def __init__(self) -> None:
        self._network = Transformer(_MODEL, _NAMES, 1e-12)
        self._tokenizer = BertWordPieceTokenizer(str(model_folder(_MODEL) / "vocab.txt"), lowercase=False)

    def is_common(self, word: str) -> bool:
        """Whether English often has the word in lower case."""
        return self._tokenizer.token_to_id(word.lower()) is not None

    def mentions(self, text: str, progress: Progress = silent) -> Iterator[Mention]:
        """One for each word of an entity."""
        tokens = self._tokenizer.encode(text, add_special_tokens=False)
        ids, words = tokens.ids, tokens.word_ids
        for start in range(0, len(ids), _STEP):
            progress(STAGE, start / len(ids))
            first = max(0, start - _CONTEXT)
            shares = self._shares(ids[first : start + _STEP + _CONTEXT])[start - first :][:_STEP]
            for number, share in enumerate(shares, start):
                # The model was trained to label only the first piece of a word.
                if share.sum() > _LIKELY and (number == 0 or words[number] != words[number - 1]):
                    begin, end = tokens.word_to_chars(words[number])
                    yield Mention(begin, end, _KINDS[int(share.argmax())])

    @torch.inference_mode()
    def _shares(self, ids: list[int]) -> torch.Tensor:
        """The probability of each kind: (tokens, 3)"""
        network, marked = (
            self._network,
            [self._tokenizer.token_to_id("[CLS]"), *ids, self._tokenizer.token_to_id("[SEP]")],
        )
        words, positions, types = (
            network.weights[f"bert.embeddings.{part}_embeddings.weight"] for part in ("word", "position", "token_type")
        )
        x = network.norm(words[marked] + positions[: len(marked)] + types[0], "bert.embeddings.LayerNorm")
        labels = network.linear(network(x[None]), "classifier")[0, 1:-1].softmax(dim=1)
        return labels[:, 3:].unflatten(1, (3, 2)).sum(dim=2)
