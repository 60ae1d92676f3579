"""Made-up messages. Each has two inputs: its links, and its words in capitals."""

import numpy as np

from pycore import with_intercept

REAL_MAIL = [
    (0, 0), (0, 2), (0, 4), (1, 0), (1, 1), (1, 3), (1, 6), (2, 1),
    (2, 2), (3, 0), (3, 3), (4, 1), (4, 5), (5, 0), (6, 2),
]  # fmt: skip
JUNK_MAIL = [
    (1, 7), (2, 3), (2, 6), (3, 5), (3, 7), (4, 3), (4, 6), (5, 4),
    (5, 7), (6, 1), (6, 5), (7, 3), (7, 6), (8, 2), (8, 4),
]  # fmt: skip

LINKS, CAPITALS = np.array(REAL_MAIL + JUNK_MAIL, dtype=float).T
MESSAGES = with_intercept(np.column_stack([LINKS, CAPITALS]))
IS_SPAM = np.repeat([0.0, 1.0], [len(REAL_MAIL), len(JUNK_MAIL)])
