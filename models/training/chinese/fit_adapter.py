"""Adapt BERT to zici's text and tokens, and to the choices that the Bi-LSTM finds hard."""

from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from training.chinese.adapted import AdaptedEncoder
from training.chinese.batches import batches
from training.chinese.corpus import Corpus
from training.chinese.export import restore
from training.chinese.loss import HomophoneLoss
from training.chinese.timed import DEVICE, Run, train
from zici.chinese.vocabulary import SYMBOL, Ids, Vocabulary
from zici.inference.archives import read_archive, write_archive
from zici.inference.encoders.adapters import packed, unpacked
from zici.inference.encoders.source import CHINESE, VOCABULARY
from zici.inference.encoders.weights import read_weights

#: BERT's nearest tokens to zici's marks and classes, and to punctuation that it lacks.
_SPECIAL = ("[CLS]", "[SEP]", "[UNK]", "[UNK]", "10", "*")
_PUNCTUATION = dict(zip(",;:?!“”‘’()—", "，；：？！「」『』（）-", strict=True)) | {"…": "..."}
#: A token is masked with this chance, plus a share of the Bi-LSTM's doubt about its homophones.
LEAST_CHANCE, PER_DOUBT, MOST_CHANCE = 0.04, 2.0, 0.6


def _rows(vocabulary: Vocabulary, encoder: Path | None) -> list[int]:
    lines = CHINESE.fetch(VOCABULARY, encoder).read_text(encoding="utf-8").split("\n")
    known = {token: row for row, token in enumerate(lines)}
    ordinary = [_PUNCTUATION.get(symbol, symbol) for symbol in vocabulary.symbols[SYMBOL + 1 :]]
    return [known.get(token, known["[UNK]"]) for token in (*_SPECIAL, *ordinary, "[MASK]")]


def fit_adapter(corpus: Corpus, run: Run, fresh: bool, encoder: Path | None, folder: Path) -> None:
    vocabulary = Vocabulary(corpus.han)
    rows = _rows(vocabulary, encoder)
    weights = read_weights(CHINESE, encoder, rows)
    model = AdaptedEncoder(weights, torch.bfloat16 if run.bfloat16 else torch.float32)
    if not fresh:
        stored = read_archive(folder, "chinese-adapter")
        del stored["rows"]
        shipped = unpacked(stored)
        model.adapter.load_state_dict({name: torch.tensor(shipped[name]) for name in model.adapter})
    bilstm, criterion = restore(folder).to(DEVICE), HomophoneLoss(vocabulary.symbols).to(DEVICE)

    def loss_of(batch: Ids) -> Tensor:
        ids = torch.from_numpy(batch).to(DEVICE)
        with torch.no_grad():
            doubt = criterion.doubt(bilstm(ids).flatten(0, 1), ids[1:-1].flatten())
        chances = (LEAST_CHANCE + PER_DOUBT * doubt).clamp(max=MOST_CHANCE)
        chances[chances.argmax()] = 1
        masked = torch.zeros_like(ids, dtype=torch.bool)
        masked[1:-1] = chances.bernoulli().view(-1, ids.shape[1])
        logits = model(ids.masked_fill(masked, len(vocabulary)).T, masked.T)
        return criterion.forward(logits, ids.T[masked.T])

    adapter = model.to(DEVICE).adapter
    optimizer = torch.optim.AdamW(adapter.parameters(), 3e-4, (0.9, 0.98), weight_decay=0)
    train(adapter, [optimizer], loss_of, partial(batches, corpus), run)
    changes = {name: value.cpu().numpy() for name, value in adapter.state_dict().items()}
    write_archive(folder, "chinese-adapter", rows=rows, **packed(changes))
