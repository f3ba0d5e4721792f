import random
import warnings

import pytest
import spacy
from spacy.training import Example

from spacy_summ import SummarizerError, summarize
from spacy_summ.text import tokenizing
from spacy_summ.text.documents import join

ARTICLE = open("assets/articles/flood-1.txt", encoding="utf-8").read()  # noqa: SIM115
FRENCH = (
    "Le pont de la vallée a été fermé lundi matin, selon M. Garnier. Les travaux doivent durer "
    "trois semaines. Les habitants devront passer par la route du nord pendant ce temps."
)

COUNTERS = {
    "pieces": lambda text: -(-len(text) // 4),
    "with special tokens": lambda text: len(text.split()) + 2,
    "dearer at joins": lambda text: len(text.split()) + 3 * text.count(". "),
    "a list": str.split,
}


@pytest.mark.parametrize("name", COUNTERS)
def test_a_budget_in_tokens_holds_on_the_final_text(name):
    count = COUNTERS[name]
    for tokens in (3, 9, 40, 75, 120):
        size = count(summarize(ARTICLE, tokens=tokens, tokenizer=count).text)
        size = len(size) if isinstance(size, list) else size
        assert tokens / 2 < size <= tokens


def test_a_tokenizer_file_counts_without_its_padding_or_limit(tmp_path):
    path = tmp_path / "tokenizer.json"
    path.write_text(
        '{"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"},'
        '"truncation": {"max_length": 4, "stride": 0, "strategy": "LongestFirst"},'
        '"model": {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}}'
    )
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"tokens": 60, "tokenizer": str(path)})
    summary = nlp(ARTICLE)._.summary
    assert 30 < len(summary.split()) + summary.count(",") + summary.count(".") <= 60


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"tokens": 5}, "needs a tokenizer"),
        ({"tokens": 5, "tokenizer": 7}, "a function that counts"),
        ({"tokens": 5, "tokenizer": str.upper}, "how many tokens"),
        ({"tokens": 5, "tokenizer": "missing.json"}, "no tokenizer file"),
        ({"tokens": 5, "words": 5, "tokenizer": len}, "only one budget"),
        ({"keyphrases": -1}, "a count"),
    ],
)
def test_bad_settings_say_what_to_do(settings, message):
    with pytest.raises(SummarizerError, match=message):
        summarize(ARTICLE, **settings)


def test_a_huge_budget_is_all_of_the_text():
    assert summarize(ARTICLE, words=10**400).text == summarize(ARTICLE, ratio=1).text


@pytest.mark.parametrize("lang", ["auto", "fr", "FR", "fr-FR", "fr_CA"])
def test_the_language_is_detected_or_given_as_a_tag(lang):
    summary = summarize(FRENCH, lang=lang, sentences=3)
    assert summary.lang == summary.to_dict()["lang"] == "fr"
    assert len(summary.sentences) == 3


@pytest.mark.parametrize("text", [ARTICLE, "I love it", "OK", "", "12 + 14 = 26"])
def test_auto_falls_to_english_in_doubt(text):
    assert summarize(text, lang="auto").lang == "en"


def test_the_default_is_the_language_of_the_text():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert [summarize(text).lang for text in (FRENCH, ARTICLE)] == ["fr", "en"]
        assert summarize(FRENCH, lang="en").lang == "en"


def test_a_series_is_a_collection_and_a_table_is_refused():
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame({"stars": [5, 1, 2], "review": ["It boils fast.", None, "It leaks."]})
    summary = summarize(table["review"])
    assert [(s.document, s.text) for s in summary.sentences] == [
        (0, "It boils fast."),
        (2, "It leaks."),
    ]
    with pytest.raises(SummarizerError, match=r"summarize\(df\['review'\]\)"):
        summarize(table)


def test_keyphrases_come_on_demand_or_as_asked():
    assert len(summarize(ARTICLE).keyphrases) == 10
    asked = summarize(ARTICLE, keyphrases=3)
    assert asked.keyphrases == asked.to_dict()["keyphrases"] == summarize(ARTICLE).keyphrases[:3]


def test_two_documents_with_one_id_are_accepted_with_a_warning():
    with pytest.warns(UserWarning, match="id 'a'"):
        assert summarize([{"id": "a", "text": "One."}, {"id": "a", "text": "Two."}]).text


def test_dates_at_the_calendars_end_and_in_doubt():
    late = {"text": "Late.", "date": "9999-12-31T23:59:59-05:00"}
    assert summarize([late, {"text": "Early.", "date": "2020-01-01"}]).text.startswith("Early.")
    with pytest.warns(UserWarning, match="two ways"):
        summarize({"text": "When?", "date": "24-03-15"})


def test_long_runs_of_marks_never_reach_spacys_tokenizer():
    nlp, seen = spacy.blank("en"), []
    nlp.make_doc = lambda text: seen.append(text) or nlp.tokenizer(text)
    generator = random.Random(0)
    for _ in range(30):
        parts = ["Wow", " ", "  ", "\n", "don't", "!" * 150, "(?" * 70, "x" * 300]
        text = "".join(generator.choices(parts, k=8))
        assert join(nlp, [text]).text == text
    assert max(len(word) for text in seen for word in text.split()) <= tokenizing.LONGEST_CHUNK


def test_a_loop_does_not_keep_every_word(monkeypatch):
    monkeypatch.setattr(tokenizing, "KEPT_WORDS", 3000)
    for start in range(0, 6000, 1500):
        summarize(" ".join(f"the w{n}x" for n in range(start, start + 1500)), method="lead")
        assert len(tokenizing.tokenizing("en", 1).vocab) <= 3000


def test_a_batch_gives_what_single_docs_give():
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"words": 40})
    texts = [ARTICLE, "", "Short.", ARTICLE[300:], FRENCH, ARTICLE[:700]]
    assert [doc.spans["summary"].attrs for doc in nlp.pipe(texts)] == [
        nlp(text).spans["summary"].attrs for text in texts
    ]


def test_one_bad_doc_costs_no_other_in_its_batch():
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer")
    docs = [nlp.make_doc(text) for text in ("One.", "Two.", "Three.")]
    docs[1]._.summ_query = 5
    with pytest.raises(SummarizerError):
        list(nlp.pipe(docs))
    nlp.set_error_handler(spacy.util.ignore_error)
    assert [doc._.summary for doc in nlp.pipe(docs)] == ["One.", "Three."]


def test_evaluate_reports_rouge_for_a_summarizer_alone():
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"sentences": 1, "method": "lead"})
    reference = nlp.make_doc("Goats eat thistles. Sheep do not.")
    reference._.summary = "Goats eat nettles daily."
    scores = nlp.evaluate([Example(nlp.make_doc(reference.text), reference)])
    assert scores["rouge1_r"] == pytest.approx(2 / 4)
    assert scores["rouge2_r"] == pytest.approx(1 / 3, abs=1e-4)


def test_our_english_tokenizer_gives_spacys_tokens():
    text = (
        "Don't pay US$5 for 10km of well-known (e.g. C++) roads, gonna; see www.example.com/a?b=1 "
        "or mail me@example.com. “Naïve” U.S. firms cannot... AT&T's 3rd-quarter\n\nloss:-) im km"
    )
    parts = [*"aIsSU5$'’.,-/(°%", "km", "US", "can", "n't", " ", " "]
    text += "".join(random.Random(0).choices(parts, k=5000))
    ours, theirs = tokenizing.tokenizing("en", 10_000)(text), spacy.blank("en")(text)
    assert [(t.text_with_ws, t.norm_, t.is_stop) for t in ours] == [
        (t.text_with_ws, t.norm_, t.is_stop) for t in theirs
    ]
