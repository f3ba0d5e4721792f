"""Have the user's language model label documents, as tasks to train on."""

import random
import zlib
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..engine.asking import Asked, answer_to, ask_all, fast_scores
from ..engine.extract import request_for
from ..engine.settings import DEFAULT_WORDS, Settings
from ..errors import SummarizerError
from ..methods.building.numbering import NumberedText
from ..methods.plan import Request
from ..models.llm_replies import Answer, Prompt, list_schema, numbers_schema
from ..readers.tasks import Task

FOLDS = 5
MOST_POINTS = 6  # and ways to convey one
SAMPLED = 6  # sentences, judged for their need of context
_LISTS = ("junk", "misleading", "decisions", "actions")
_TASK = """\
Label the text as an editor who must brief a busy reader of this kind of document in {words} \
words. Position earns nothing. Reply with one JSON object alone, which has these keys:
"sentences": three to six key points, the most important first, as the number of the best sentence \
for each. The first is the main point: the outcome, holding, proposal, finding, decision, \
diagnosis and plan, thesis or turn of the plot. The others are what the reader needs next: the \
cause, the effect, what they must do, the key figure or caveat.
"points": for each of those points, a list of all the ways to convey it well. A way is a list of \
one number, or of two where both are needed.
"junk": the numbers of what no summary should have: greetings, thanks, attendee lists, headers, \
navigation, calls to click, unrelated boilerplate, pointers such as "see below", a meeting's \
housekeeping. Not minor details.
"misleading": those that mislead without their context: an overturned ruling, a party's claim \
without its source, a rejected option, a superseded plan, a myth, a hypothetical, a quoted \
person's "I".
"decisions", "actions": in meetings, minutes and threads, those that state a decision that was \
really made, and those that state a task that someone took on or was given.
"needs_context": those of the numbers {sample} that would puzzle a reader who had seen only the \
first sentence.
"question": one question that the text answers, in the everyday words of a reader who has not seen \
it. Avoid the answer's own words.
"evidence": the ways to answer it, as for a point."""


def label_all(docs: Sequence[Doc], settings: Sequence[Settings]) -> list[Task | SummarizerError]:
    """Each Doc as a task without an id, or the reason why it has no labels."""
    requests = list(map(request_for, docs, settings))
    prompts = list(map(_prompt, requests, settings))
    asked: Asked = {}
    ask_all([(each, prompt) for each, prompt in zip(settings, prompts) if prompt], asked)
    results: list[Task | SummarizerError] = []
    for request, each, prompt in zip(requests, settings, prompts):
        try:
            if not prompt:
                raise SummarizerError("Only a task of one document with text can be labelled.")
            results.append(_labelled(request, prompt, answer_to(each, prompt, asked)))
        except SummarizerError as error:
            results.append(error)
    return results


def _sample(count: int) -> list[int]:
    """The numbers to be judged for their need of context. The first sentence has none."""
    return sorted(random.Random(count).sample(range(2, count + 1), min(SAMPLED, count - 1)))


def _prompt(request: Request, settings: Settings) -> Prompt | None:
    if len(request.text.sources) != 1 or not request.eligible.any():
        return None
    text = NumberedText(request, settings.llm_tokens)
    shown = text.parts(settings.llm_tokens, partial(fast_scores, request, settings))[0]
    task = _TASK.format(words=DEFAULT_WORDS, sample=", ".join(map(str, _sample(len(shown)))))
    numbers = numbers_schema(len(shown))
    most = min(MOST_POINTS, len(shown))
    ways = list_schema(list_schema(numbers["items"], 2, 1), most, 1)
    properties = {
        "sentences": list_schema(numbers["items"], most, 1),
        "points": list_schema(ways, most),
        **dict.fromkeys((*_LISTS, "needs_context"), numbers),
        "question": {"type": "string", "maxLength": 200},
        "evidence": ways,
    }
    return Prompt(text.opening(shown) + task, properties, shown, needs_whole_reply=True)


def _labelled(request: Request, prompt: Prompt, answer: Answer) -> Task:
    arrays = request.text
    is_all = np.isin(np.flatnonzero(request.eligible), prompt.sentences).all()

    def spans(numbers: Any) -> list[list[int]]:
        sentences = (arrays.sentences[i] for i in prompt.chosen(numbers))
        return [[sentence.start, sentence.end] for sentence in sentences]

    def ways(point: Any) -> list[list[list[int]]]:
        return list(filter(None, (spans(_listed(way)) for way in _listed(point))))

    points = list(filter(None, map(ways, _listed(answer.get("points")))))
    labels: Task = {"points": points or [[[span]] for span in spans(answer["sentences"])]}
    del labels["points"][MOST_POINTS:]
    # On a shortlist, these would pass for all that the document has.
    labels |= {key: spans(answer[key]) for key in _LISTS if key in answer and is_all}
    if "needs_context" in answer:
        judged, leaning = spans(_sample(len(prompt.sentences))), spans(answer["needs_context"])
        labels["needs_context"] = [span for span in judged if span in leaning]
        labels["stands_alone"] = [span for span in judged if span not in leaning]
    if isinstance(answer.get("question"), str) and (evidence := ways(answer.get("evidence"))):
        labels["questions"] = [{"query": answer["question"], "evidence": evidence}]
    source, text = arrays.sources[0], arrays.source_text
    blocks = [block.to_dict() for block in arrays.blocks]
    return {
        "words": DEFAULT_WORDS,
        "lang": arrays.language.lang,
        **labels,
        "fold": zlib.crc32(text.encode(errors="replace")) % FOLDS,
        "documents": [{"id": source.id, "text": text, "title": source.title, "blocks": blocks}],
    }


def _listed(value: Any) -> list:
    """Models write 7 for [7]."""
    return value if isinstance(value, list) else [value]
