"""Train the part-of-speech tagger on Universal Dependencies."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import torch
from torch import nn
from torch.nn import functional
from tqdm import trange

from training.context import Context, Members
from training.data import read_lines
from training.english.wordnet import load_wordnet
from zici.english.tagger import RADIUS, ROWS, TAGS, TOKEN, feature_rows

WIDTH, HIDDEN, EPOCHS, BATCH = 24, 128, 8, 512
#: The share of words whose identity is hidden, so that the tagger learns to read unknown ones.
WORD_DROPOUT = 0.15
CLASSED_WORDS = 60_000


def treebank(paths: Iterable[Path]) -> Iterator[tuple[str, list[str], list[int]]]:
    """Each sentence's text, words and tags, with words as `TOKEN` cuts them."""
    for path in paths:
        for block in "\n".join(read_lines(path)).split("\n\n"):
            lines = block.splitlines()
            text = next((line[9:] for line in lines if line.startswith("# text = ")), "")
            tags, at = {}, 0
            for fields in (line.split("\t") for line in lines if line.partition("\t")[0].isdigit()):
                if (found := text.find(fields[1], at)) >= 0:
                    # A participle before its noun is an adjective to a writer.
                    tag = "ADJ" if (fields[3], fields[7]) == ("VERB", "amod") else fields[3]
                    tags[found] = TAGS.index(tag if tag in TAGS else "other")
                    at = found + len(fields[1])
            if tokens := list(TOKEN.finditer(text)):
                yield text, [t[0] for t in tokens], [tags.get(t.start(), -100) for t in tokens]


def fit_tagger(context: Context) -> Members:
    data, wordnet = context.data, load_wordnet(context)
    common = [line.split("\t")[0].lower() for line in data.lines("en.words")]
    unknown = wordnet.classes("")
    classes = {w: c for w in common[:CLASSED_WORDS] if (c := wordnet.classes(w)) != unknown}
    words, tags = [""] * RADIUS, [-100] * RADIUS
    for _, found, labels in treebank(data.files("en.treebanks")):
        words += found + [""] * RADIUS
        tags += labels + [-100] * RADIUS
    rows = torch.tensor([feature_rows(word, classes) for word in words])
    targets = torch.tensor(tags)
    table = nn.Embedding(ROWS, WIDTH)
    nn.init.zeros_(table.weight)  # rows that training never meets must say nothing
    hidden, output = nn.Linear((2 * RADIUS + 1) * WIDTH, HIDDEN), nn.Linear(HIDDEN, len(TAGS))
    network = nn.Sequential(nn.Flatten(), nn.Dropout(0.2), hidden, nn.ReLU(), output)
    optimizer = torch.optim.AdamW([table.weight, *network.parameters()], fused=True)
    places = torch.nonzero(targets >= 0)[:, 0]
    for epoch in trange(EPOCHS, desc="tagger"):
        optimizer.param_groups[0]["lr"] = 5e-3 * (1 - epoch / EPOCHS)
        for batch in torch.split(places[torch.randperm(len(places))], BATCH):
            vectors = table(rows[batch[:, None] + torch.arange(-RADIUS, RADIUS + 1)])
            seen = torch.rand(*vectors.shape[:2], 1) > WORD_DROPOUT
            logits = network(vectors[:, :, 0] * seen + vectors[:, :, 1:].sum(2))
            optimizer.zero_grad()
            torch.autograd.backward(functional.cross_entropy(logits, targets[batch]))
            optimizer.step()
    return {
        "classes": classes,
        "table": table.weight.detach().half().numpy(),
        "hidden": hidden.weight.detach().numpy().T,
        "hidden_bias": hidden.bias.detach().numpy(),
        "output": output.weight.detach().numpy().T,
        "output_bias": output.bias.detach().numpy(),
    }
