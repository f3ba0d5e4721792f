"""Blank lines inside the sentences of a text that was copied from pages."""

import pytest

from spacy_summ import summarize

SENTENCE = (
    "The delegation from the {} islands asks this assembly\n"
    "to pay for a sea wall that will keep the spring tides\n\n"
    "out of its only harbour."
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_sentence_runs_across_a_stray_blank_line(line_end):
    sentences = [SENTENCE.format(name) for name in ("north", "south", "east", "west")]
    text = "\n\n".join([*sentences, "We\nthank\nyou\nall\nfor\nyour\ntime\ntoday."])
    chosen = summarize(text.replace("\n", line_end), method="lead", sentences=4).sentences
    assert [s.text for s in chosen] == [" ".join(s.split()) for s in sentences]
