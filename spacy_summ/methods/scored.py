"""Select by scores that another component left on the sentences."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np
from spacy.tokens import Span

from ..errors import SummarizerError
from .building.candidates import readable_plan
from .plan import Plan, Request


@dataclass(frozen=True)
class Scored:
    extension: str

    def __call__(self, request: Request) -> Plan:
        scores = self._read(request)
        known = request.eligible & ~np.isnan(scores)
        low, high = (scores[known].min(), scores[known].max()) if known.any() else (0, 1)
        floor = min(low, 0)
        worth = np.where(known, (scores - floor) / ((high - floor) or 1), 0)
        # Worth is earned by the word, or many short sentences would beat the best one. Squaring
        # it keeps a few spare words from outweighing a better score.
        unit_scores = (worth**2 + 1e-3) * request.lengths
        return readable_plan(request, np.where(np.isnan(scores), floor, scores), unit_scores)

    def _read(self, request: Request) -> np.ndarray:
        doc, arrays = request.doc, request.text
        values = [None] * len(arrays)
        if Span.has_extension(self.extension):
            values = [span._.get(self.extension) for span in arrays.spans(doc)]
            if doc.has_annotation("SENT_START"):
                # `doc.sents` keeps the white space and datelines that our sentences leave out.
                values = [
                    doc[start].sent._.get(self.extension) if value is None else value
                    for value, start in zip(values, arrays.token_start.tolist())
                ]
        if all(value is None for value in values):
            raise SummarizerError(
                f"No sentence has a score in `span._.{self.extension}`. Before 'summ_selector', "
                "add a component that sets it on the spans of `doc.spans['sentences']`."
            )
        for value in values:
            if value is not None and not (isinstance(value, Real) and math.isfinite(value)):
                raise SummarizerError(
                    f"`span._.{self.extension}` must be a finite number, not {value!r}."
                )
        return np.array([np.nan if value is None else value for value in values], dtype=float)
