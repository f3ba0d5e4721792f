import pytest
import spacy
from commands import TEXTS

from spacy_summ import SummarizerError, summarize
from spacy_summ.analysis.readability.dependence import dependence
from spacy_summ.evaluation.readability import dangling_pronouns
from spacy_summ.text.arrays import text_arrays
from spacy_summ.text.summary import Sentence

BLANK = spacy.blank("en")
OPENING = "Mayor Susan Hale signed a peace agreement with the unions on Monday."
STORY = (
    "Susan Hale runs the port of Ellery. The weather was wet for the whole of last week. "
    "She opened three shelters for the flooded families. Trains were late all day long."
)


@pytest.fixture(params=["blank", "parsed"])
def nlp(request, parser):
    return parser if request.param == "parsed" else BLANK


def needs(doc):
    return dict(dependence(doc, text_arrays(doc)))


@pytest.mark.parametrize(
    "second",
    [
        "She thanked the workers.",
        "But the port stayed closed.",
        "The agreement ends a long strike.",
        "The port, however, stayed closed.",
        "These terms last for two years.",
        '"We are very glad."',
        "(Talks began in March.)",
    ],
)
def test_a_sentence_that_leans_requires_the_earlier(nlp, second):
    assert needs(nlp(f"{OPENING} {second}")) == {1: [0]}


@pytest.mark.parametrize(
    "second",
    [
        "Dock workers said that they would return.",
        "It is hard to predict the next harvest.",
        "This year the port handled more grain.",
        "The port of Ellery reopens on Friday.",
    ],
)
def test_a_sentence_that_stands_alone_requires_nothing(nlp, second):
    assert needs(nlp(f"{OPENING} {second}")) == {}


def test_a_pronoun_brings_its_referent_not_its_neighbour(nlp):
    summary = summarize(nlp(STORY), sentences=2, query="shelters")
    assert [sentence.text.split()[0] for sentence in summary.sentences] == ["Susan", "She"]


def test_no_summary_opens_leaning_or_leaves_a_quotation_open(nlp):
    for doc in map(nlp, TEXTS):
        for words in range(35, 150, 12):
            for query in (None, "warning", "tide falls", "helicopters", "engineers"):
                text = summarize(doc, words=words, query=query).text
                assert text.split()[0] not in ("But", "They", "It", "She", "He", "The authority")
                assert text.count('"') % 2 == 0


def test_a_cut_sentence_leaves_no_quotation_open():
    text = 'The mayor called it "a very bad night for the whole town" in a speech on Monday.'
    assert summarize(text, words=7).text == "The mayor called it…"
    assert (
        summarize("``We had no warning at all,'' she said.", words=4).text
        == "``We had no warning…''"
    )


def test_several_documents_open_with_a_lead_and_keep_their_own_order():
    dates = ["2024-03-03", "2024-03-04", "2024-03-05"]
    documents = [{"id": date, "date": date, "text": text} for date, text in zip(dates, TEXTS)]
    sentences = summarize(documents[::-1], words=160).sentences
    assert sentences[0].text.startswith("A flood barrier on the River Tamsel")
    for date in dates:
        starts = [sentence.start for sentence in sentences if sentence.document == date]
        assert starts == sorted(starts)


def test_replacing_pronouns_keeps_offsets_and_the_budget(parser):
    options = {"words": 10, "query": "shelters", "replace_pronouns": True}
    (sentence,) = summarize(parser(STORY), **options).sentences
    assert sentence.text == "Susan Hale opened three shelters for the flooded families."
    assert STORY[sentence.start : sentence.end].startswith("She opened")
    assert len(summarize(parser(STORY), **options | {"words": 8}).text.split()) <= 8


def test_replacing_pronouns_needs_a_parse():
    with pytest.raises(SummarizerError, match="en_core_web_sm"):
        summarize(STORY, words=10, replace_pronouns=True)


def test_dangling_pronouns_by_gold_chains():
    source, chains = "Ann came. She sat.", [[[0, 3], [10, 13]]]
    first, second = Sentence(0, 0, 9, "Ann came.", 0), Sentence(0, 10, 18, "She sat.", 0)
    assert dangling_pronouns(source, chains, [first, second]) == []
    assert dangling_pronouns(source, chains, [second]) == [(10, 13)]
    assert dangling_pronouns(source, chains, [second, first]) == [(10, 13)]
    assert dangling_pronouns(source, chains, [Sentence(0, 10, 18, "Ann sat.", 0)]) == []
