"""Have the user's language model label documents, as tasks to train on."""

import random
import zlib
from collections.abc import Sequence
from functools import partial
from typing import Any

from spacy.tokens import Doc

from ..engine.asking import Asked, answer_to, ask_all, fast_scores
from ..engine.extract import request_for
from ..engine.settings import DEFAULT_WORDS, Settings
from ..errors import LlmError, SummarizerError
from ..methods.building.numbering import NumberedText
from ..models.llm_replies import Answer, Prompt, list_schema, numbers_schema
from ..readers.tasks import Task
from ..text.arrays import TextArrays, text_arrays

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


def label_all(
    tasks: Sequence[tuple[Task, Doc]], settings: Settings
) -> list[Task | SummarizerError]:
    """Each task with its labels, or the reason why it has none."""
    prompted = [_prompt(doc, settings) for _, doc in tasks]
    asked: Asked = {}
    ask_all([(settings, pair[0]) for pair in prompted if pair], asked)
    results: list[Task | SummarizerError] = []
    for (task, doc), pair in zip(tasks, prompted):
        if not pair:
            results.append(
                SummarizerError("Only a task of one document with text can be labelled.")
            )
            continue
        try:
            answer = answer_to(settings, pair[0], asked)
        except LlmError as error:
            results.append(error)
        else:
            results.append(_labelled(task, text_arrays(doc), answer, *pair))
    return results


def _prompt(doc: Doc, settings: Settings) -> tuple[Prompt, list[int], bool] | None:
    """Also the numbers that were drawn to be judged, and whether all of the text is shown."""
    request = request_for(doc, settings)
    if len(request.text.sources) != 1 or not request.eligible.any():
        return None
    text = NumberedText(request, settings.llm_tokens)
    shown = text.parts(settings.llm_tokens, partial(fast_scores, request, settings))[0]
    later = range(2, len(shown) + 1)
    sample = sorted(random.Random(len(doc)).sample(later, min(SAMPLED, len(later))))
    task = _TASK.format(words=DEFAULT_WORDS, sample=", ".join(map(str, sample)))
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
    prompt = Prompt(text.opening(shown) + task, properties, shown, needs_whole_reply=True)
    return prompt, sample, len(shown) == len(text)


def _labelled(
    task: Task, arrays: TextArrays, answer: Answer, prompt: Prompt, sample: list[int], is_all: bool
) -> Task:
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
        judged, leaning = spans(sample), spans(answer["needs_context"])
        labels["needs_context"] = [span for span in judged if span in leaning]
        labels["stands_alone"] = [span for span in judged if span not in leaning]
    if isinstance(answer.get("question"), str) and (evidence := ways(answer.get("evidence"))):
        labels["questions"] = [{"query": answer["question"], "evidence": evidence}]
    source, text = arrays.sources[0], arrays.source_text
    blocks = [block.to_dict() for block in arrays.blocks]
    return {
        "id": task["id"],
        "words": DEFAULT_WORDS,
        "lang": arrays.language.lang,
        **labels,
        "fold": zlib.crc32(text.encode(errors="replace")) % FOLDS,
        "documents": [{"id": source.id, "text": text, "title": source.title, "blocks": blocks}],
    }


def _listed(value: Any) -> list:
    """Models write 7 for [7]."""
    return value if isinstance(value, list) else [value]
