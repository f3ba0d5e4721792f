"""The rules that hold for every text, whatever its budget."""

import random

import pytest
import spacy
from commands import TEXTS

from spacy_summ import SummarizerError, summarize

METHODS = ["coverage", "lead"]
SIZE = {
    "words": lambda text: len(text.split()),
    "chars": len,
    "bytes": lambda text: len(text.encode()),
}
ODD_TEXTS = {
    "capitals": TEXTS[0].upper(),
    "unpunctuated": " ".join(word.strip('.,"').lower() for word in TEXTS[0].split()),
    "stop words": "It is what it is. And so it was. They were all there. " * 12,
    "digits": " ".join(str(n * 37) for n in range(300)),
    "marks": "?! ... --- " * 80,
    "one word": "x" * 500,
}


def random_text(rng):
    words = TEXTS[0].split() + ["café", "naïve", "洪水", "“quoted”", "😀"]
    gaps = [" "] * 12 + [". ", ". ", "\n", "\n\n", "? "]
    return "".join(rng.choice(words) + rng.choice(gaps) for _ in range(rng.randint(1, 150)))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("unit", SIZE)
def test_never_over_the_budget_never_empty_and_true_to_the_source(method, unit):
    rng = random.Random(0)
    for _ in range(40):
        texts = [random_text(rng) for _ in range(rng.randint(1, 3))]
        amount = rng.randint(1, 60) if unit == "words" else rng.randint(4, 400)
        summary = summarize(texts, method=method, **{unit: amount})
        assert 0 < SIZE[unit](summary.text) <= amount
        for sentence in summary.sentences:
            source = texts[sentence.document][sentence.start : sentence.end]
            assert "".join(source.split()) == "".join(sentence.text.split())


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("count", [1, 2, 3, 7, 12])
def test_an_exact_number_of_sentences(method, count):
    assert len(summarize(TEXTS[0], method=method, sentences=count).sentences) == count


def test_the_count_wins_over_readability():
    text = "He left. But she stayed on. Then they wrote. However, it failed. So he came back."
    assert len(summarize(text, sentences=3).sentences) == 3


def test_ratio_is_a_share_of_the_words():
    total = len(TEXTS[0].split())
    assert 0.2 * total < len(summarize(TEXTS[0], ratio=0.3).text.split()) <= 0.3 * total


def test_languages_without_spaces_count_tokens():
    text = (
        "河水在周一早上冲破了堤坝。四千人离开了家园。政府下令进行独立调查。维修工作将在下周开始。"
    )
    summary = summarize(text, lang="zh", words=25)
    assert 10 < len(spacy.blank("zh")(summary.text)) <= 25
    assert summary.text.endswith("。")


@pytest.mark.parametrize(
    "budget",
    [
        {"words": 50, "sentences": 2},
        {"words": 0},
        {"chars": -3},
        {"ratio": 0},
        {"ratio": 1.5},
        {"sentences": 0},
    ],
)
def test_a_bad_budget_is_named_when_the_pipeline_is_built(budget):
    with pytest.raises(SummarizerError, match=next(iter(budget))):
        spacy.blank("en").add_pipe("summarizer", config=budget)
    with pytest.raises(SummarizerError, match=next(iter(budget))):
        summarize("Text.", **budget)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("budget", [{"words": 1000}, {"ratio": 1}, {"sentences": 99}])
def test_text_that_fits_comes_back_whole(method, budget):
    for text in (TEXTS[0], "Again. Again. Again.", "no stop"):
        assert summarize(text, method=method, **budget).text == text.strip()


def test_text_that_fits_exactly_comes_back_whole():
    text = TEXTS[0].strip()
    for unit, size in SIZE.items():
        assert summarize(text, **{unit: size(text)}).text == text


@pytest.mark.parametrize("text", ["", " \n\t", [], ["", ""]])
def test_empty_text(text):
    summary = summarize(text)
    assert (summary.text, summary.sentences) == ("", [])


@pytest.mark.parametrize("method", METHODS)
def test_where_no_sentence_fits_the_best_is_cut_at_a_word(method):
    text = "The old barrier on the river failed early on Monday. Nobody in the town was hurt by it."
    assert summarize(text, method=method, words=3).text == "The old barrier…"
    assert summarize(text, method=method, chars=17).text == "The old barrier…"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("budget", [{"words": 60}, {"sentences": 3}])
def test_a_repeated_sentence_is_chosen_once(method, budget):
    repeated = "The flood barrier in Port Ellery failed on Monday."
    text = f"{repeated} {repeated.upper()} " * 5 + TEXTS[1].split("\n\n", 2)[2]
    assert summarize(text, method=method, **budget).text.lower().count(repeated.lower()) == 1


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", ODD_TEXTS)
def test_odd_text(method, name):
    assert 0 < len(summarize(ODD_TEXTS[name], method=method, chars=200).text) <= 200


def test_one_document_keeps_its_order():
    starts = [sentence.start for sentence in summarize(TEXTS[0], words=90).sentences]
    assert len(starts) > 2 and starts == sorted(starts)


def test_lead_orders_documents_by_date():
    dates = ["5 March 2024", "2024-03-03", "March 4, 2024"]
    documents = [{"id": d, "date": d, "text": t} for d, t in zip(dates, TEXTS)]
    summary = summarize(documents, method="lead", sentences=3)
    assert [sentence.document for sentence in summary.sentences] == [dates[1], dates[2], dates[0]]


@pytest.mark.parametrize("date, cause", [("03/04/2024", "two ways"), ("N/A", "not a date")])
def test_an_unusable_date_costs_only_its_place(date, cause):
    documents = [{"text": "Rain fell.", "date": date}, {"text": "Snow came.", "date": "2030-01-01"}]
    with pytest.warns(UserWarning, match=cause):
        assert summarize(documents, ratio=1).text.split() == ["Snow", "came.", "Rain", "fell."]


def test_text_past_the_limit_is_refused():
    with pytest.raises(SummarizerError, match="characters"):
        summarize(TEXTS[0], max_chars=100)


def test_the_exact_solver_is_at_least_as_good():
    exact, fast = (summarize(TEXTS, solver=solver) for solver in ("ilp", "search"))
    assert exact.optimal
    assert 0.97 * exact.objective <= fast.objective <= exact.objective


def test_invisible_characters_are_not_a_summary():
    text = "\u200b\n\n\x01 Floodwater rose through the old town during the night."
    assert summarize(text, chars=12, query="\ud83d").text == "Floodwater…"


def test_an_unprinted_character_does_not_use_up_the_budget():
    assert summarize("\xad河水决口了。", lang="zh", words=1).text == "河"
