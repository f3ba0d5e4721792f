import json

import pytest
import spacy

from scripts.figures import lsa as lsa_comparison
from spacy_summ import SummarizerError, collect
from spacy_summ.evaluation.case import Case
from spacy_summ.evaluation.content import cosine, main_topic, relative_utility, sentence_f
from spacy_summ.text.summary import Sentence

SENTENCES = [
    "Cats chase mice.",
    "Owls hunt voles.",
    "Rain fell today.",
    "Prices rose fast.",
    "Trains ran late.",
]
TEXT = " ".join(SENTENCES)
PLACES = [
    {"document": "b", "start": TEXT.index(s), "end": TEXT.index(s) + len(s)} for s in SENTENCES
]
# The example in section 4.2 of Steinberger et al.
UTILITIES = [{**place, "utility": u} for place, u in zip(PLACES, [5, 4, 4, 1, 2])]


def case(chosen=(), summary=None, **task):
    documents = [{"id": "a", "text": "Nothing happened here."}, {"id": "b", "text": TEXT}]
    sentences = [Sentence(**PLACES[i], text=SENTENCES[i], score=0) for i in chosen]
    summary = summary or " ".join(s.text for s in sentences)
    return Case({"id": "t", **task}, collect(spacy.blank("en"), documents), summary, sentences)


@pytest.mark.parametrize(
    "chosen, utility, f", [([0, 1], 1, 1), ([0, 2], 1, 0.5), ([3, 4], 3 / 9, 0), ([], 0, 0)]
)
def test_the_papers_example(chosen, utility, f):
    example = case(chosen, utilities=UTILITIES)
    assert relative_utility(example) == {"relative_utility": pytest.approx(utility)}
    assert sentence_f(example) == {"sentence_f": pytest.approx(f)}


def test_the_utilities_of_several_judges_add_up():
    example = case([3], utilities=[*UTILITIES, {**PLACES[3], "utility": 9}])
    assert relative_utility(example) == {"relative_utility": 1}


def test_derived_utilities_are_named_so():
    # Of the reference's four terms, the first sentence has three and the second one.
    references = ["Cats chase mice and voles."]
    found = relative_utility(case([1], references=references))
    assert found == {"relative_utility_derived": pytest.approx(1 / 3)}
    assert sentence_f(case([0, 4], references=references)) == {"sentence_f_derived": 0.5}


def test_cosine_counts_stems_and_averages_over_references():
    example = case(summary="The cat chased cats.", references=["Cats sleep.", "Rain fell."])
    assert cosine(example) == {"cosine": pytest.approx(2 / 5**0.5 / 2**0.5 / 2)}


def test_main_topic_ignores_lesser_topics():
    example = case(
        summary="Red cats chase mice. Rain fell.", references=["Prices rose. Red cats chase owls."]
    )
    assert main_topic(example) == {"main_topic": pytest.approx(3 / 4)}


def test_main_topic_does_not_depend_on_the_order_of_equal_topics():
    example = case(summary="Rain fell. Prices rose.", references=["Prices rose. Rain fell."])
    assert main_topic(example) == {"main_topic": pytest.approx(1)}


@pytest.mark.parametrize("measure", [cosine, main_topic])
def test_an_empty_summary_scores_zero(measure):
    assert list(measure(case(references=["Rain fell."])).values()) == [0]


@pytest.mark.parametrize(
    "utilities, message",
    [
        ([3, 1], "list of objects"),
        ([PLACES[0]], "'utility' must be a number"),
        ([{**UTILITIES[0], "document": "z"}], "No document has the id 'z'"),
        ([{**UTILITIES[0], "end": 999}], "not a span"),
    ],
)
def test_bad_utilities_are_named(utilities, message):
    with pytest.raises(SummarizerError, match=message):
        relative_utility(case([0], utilities=utilities))


def test_the_lsa_comparison_runs_every_system_at_both_ratios(tmp_path, capsys):
    text = "Maria Lopez opened a bakery. She hired six bakers. She paid them well. " + TEXT
    task = {
        "id": "t",
        "documents": [{"text": text}],
        "references": ["Lopez opened a bakery and hired bakers."],
        "chains": [[[0, 11], [29, 32], [51, 54]]],
    }
    doc = spacy.blank("en")(text)
    assert lsa_comparison.gold_chains(task, doc) == [[(0, 2), (6, 7), (11, 12)]]
    tasks, output = tmp_path / "tasks.jsonl", tmp_path / "scores.json"
    tasks.write_text(json.dumps(task))
    lsa_comparison.main([str(tasks), "--output", str(output)])
    rows = json.loads(output.read_text())["results"]
    assert len({(row["ratio"], row["system"]) for row in rows}) == 10
    assert all(len(row["scores"]) == 4 for row in rows)
    assert "addition, resolver" in capsys.readouterr().out

    tasks.write_text(json.dumps({**task, "chains": None}))
    with pytest.raises(SystemExit, match="needs one document and its 'chains'"):
        lsa_comparison.main([str(tasks)])
