"""Examples with the words that name them."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from core.messages import Message


@dataclass(frozen=True, eq=False)
class Dataset:
    """X is (m, n). y is (m,): an index into `classes`, or a number where there are none.

    The arrays are read-only, because every user of the app shares the cached sets.
    """

    X: NDArray[np.float64]
    y: NDArray[Any]
    features: tuple[Message, ...]
    classes: tuple[Message, ...]
    credit: Message | None = None

    def __post_init__(self) -> None:
        for name in ("X", "y"):
            frozen = np.array(getattr(self, name), order="C")
            frozen.flags.writeable = False
            object.__setattr__(self, name, frozen)

    def select(self, *columns: int) -> Self:
        """The same examples with only these features, in this order."""
        features = tuple(self.features[j] for j in columns)
        return replace(self, X=self.X[:, list(columns)], features=features)
