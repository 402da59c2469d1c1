"""The training loss of both Chinese language models."""

from collections import defaultdict
from collections.abc import Sequence

import torch
from pypinyin import lazy_pinyin
from torch import Tensor, nn
from torch.nn import functional

from training.chinese.likeness import blurred

HOMOPHONE_WEIGHT = 3.0


class HomophoneLoss(nn.Module):
    """Cross entropy, plus that of the choice among the characters that sound like the right one.

    Most slips keep the sound, so that choice is worth more of a small model than guessing the word.
    """

    def __init__(self, symbols: Sequence[str]) -> None:
        super().__init__()
        groups = defaultdict(list)
        for token, symbol in enumerate(symbols):
            sound = lazy_pinyin(symbol, errors="ignore") if len(symbol) == 1 else []
            groups[blurred(sound[0]) if sound else token].append(token)
        rivals = torch.full((len(symbols), max(map(len, groups.values()))), -1)
        for group in groups.values():
            rivals[group, : len(group)] = torch.tensor(group)
        self.rivals = nn.Buffer(rivals)

    def doubt(self, logits: Tensor, targets: Tensor) -> Tensor:
        """The entropy of the choice among each target's homophones."""
        rivals = self.rivals[targets]
        scores = logits.gather(1, rivals.clamp(min=0)).float().masked_fill(rivals < 0, -torch.inf)
        entropy: Tensor = torch.special.entr(scores.softmax(1)).sum(1)
        return entropy

    def forward(self, logits: Tensor, targets: Tensor) -> Tensor:
        """Logits (n, tokens) and targets (n) to the mean loss."""
        rivals = self.rivals[targets]
        scores = functional.log_softmax(logits, -1, dtype=torch.float32)
        scores = scores.gather(1, torch.cat([targets[:, None], rivals.clamp(min=0)], 1))
        own, sound = scores[:, 0], scores[:, 1:].masked_fill(rivals < 0, -torch.inf).logsumexp(1)
        return (HOMOPHONE_WEIGHT * (sound - own) - own).mean()
