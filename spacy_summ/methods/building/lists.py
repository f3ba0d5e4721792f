"""Keep a general summary from giving one item of a list as if it were the list."""

from collections import defaultdict

import numpy as np

from ...lang.en.headings import ANNOUNCING
from ..plan import Request

FEWEST_ITEMS = 3
SHORT_LIST = 0.4  # of the budget; so short a list comes whole
LEAST_TAKEN = 2  # items of a longer one


def list_companions(request: Request, scores: np.ndarray) -> dict[int, list[int]]:
    """For each item of an announced list, the items that must come with it: the best ones."""
    arrays = request.text
    lists: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for sentence in np.flatnonzero((arrays.lead_in >= 0) & request.eligible).tolist():
        lists[arrays.lead_in[sentence]][arrays.block[sentence]].append(sentence)
    companions = {}
    for lead_in, items in lists.items():
        if len(items) >= FEWEST_ITEMS and _announces(arrays.sentences[lead_in].text):
            taken = [sentences[0] for sentences in items.values()]
            if request.lengths[taken].sum() > SHORT_LIST * request.budget:
                taken = sorted(taken, key=lambda i: -scores[i])[:LEAST_TAKEN]
            companions.update({i: taken for sentences in items.values() for i in sentences})
    return companions


def _announces(lead_in: str) -> bool:
    """Not so for an item with others under it, as in minutes."""
    return lead_in.endswith(":") or ANNOUNCING.search(lead_in) is not None
