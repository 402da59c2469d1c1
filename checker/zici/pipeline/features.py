"""A table of named features, with a row for each candidate."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zici.inference.runtime import Floats

Names = tuple[str, ...]


def prefixed(prefix: str, names: Sequence[object]) -> Names:
    return tuple(f"{prefix}_{name}" for name in names)


@lru_cache(256)
def _positions(names: Names, wanted: Names) -> NDArray[np.intp]:
    position = {name: at for at, name in enumerate(names)}
    if len(position) < len(names):
        raise ValueError(f"two features share a name among {names}")
    return np.array([position[name] for name in wanted])


class Features:
    def __init__(self, names: Names, values: Floats) -> None:
        self.names, self._values = names, values

    @classmethod
    def of_columns(cls, columns: Mapping[str | Names, ArrayLike]) -> Features:
        """A key is the name of one column, or the names of a block's columns."""
        names: list[str] = []
        for key in columns:
            names += [key] if isinstance(key, str) else key
        values = np.column_stack(list(columns.values())).astype(np.float32)
        if values.shape[1] != len(names):
            raise ValueError(f"{values.shape[1]} columns have the {len(names)} names {names}")
        return cls(tuple(names), values)

    @classmethod
    def of_rows(cls, rows: Sequence[Mapping[str, float]]) -> Features:
        """Every row has the same names, in the same order."""
        return cls(tuple(rows[0]), np.array([list(row.values()) for row in rows], np.float32))

    @classmethod
    def joined(cls, *tables: Features) -> Features:
        """The columns of several tables about the same candidates."""
        names = tuple(name for table in tables for name in table.names)
        return cls(names, np.hstack([table._values for table in tables]))

    @classmethod
    def stacked(cls, tables: Sequence[Features]) -> Features:
        """The rows of several tables with the same columns."""
        return cls(tables[0].names, np.vstack([table._values for table in tables]))

    def __getitem__(self, name: str) -> Floats:
        return self._values[:, self.names.index(name)]

    def matrix(self, names: Names) -> Floats:
        """These columns, in this order. An unknown name raises KeyError."""
        return self._values.take(_positions(self.names, names), axis=1)

    def rows(self, rows: Sequence[int]) -> Features:
        return Features(self.names, self._values.take(rows, axis=0))


NO_FEATURES = Features((), np.empty((0, 0), dtype=np.float32))
