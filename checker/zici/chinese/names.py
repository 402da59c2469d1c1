"""Signs that a character is part of a name, which no language model can predict."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Names:
    """How typical each character is of each use. Zero, or no entry, is not at all."""

    surnames: dict[str, float]
    given: dict[str, float]
    foreign: dict[str, float]  # as in 贝多芬

    def in_foreign_name(self, text: str, at: int) -> bool:
        """Each region spells these in its own way, as in 哥斯达黎加 and 哥斯大黎加."""
        near = text[max(at - 3, 0) : at] + text[at + 1 : at + 4]
        return sum(self.foreign.get(character, 0.0) >= 1 for character in near) >= 3

    def evidence(self, written: str, at: int, new: str) -> list[float]:
        near = written[max(at - 2, 0) : at + 3].rjust(min(len(written) - at, 3) + 2).ljust(5)
        surname, given, foreign = (
            [scores.get(character, 0.0) for character in near + new]
            for scores in (self.surnames, self.given, self.foreign)
        )
        return [
            *surname[:3],
            *given[1:4],
            *foreign[1:4],
            surname[5],
            given[5],
            foreign[5],
            max(min(foreign[1:3]), min(foreign[2:4])),
            max(min(foreign[n : n + 3]) for n in range(3)),
            sum(foreign[:5]),
            given[2] * max(surname[1], min(surname[0], 4 * given[1])),
        ]
