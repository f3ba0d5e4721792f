"""`compress` and `evidence`. All texts are model-written."""

import copy

import pytest

from spacy_summ import SummarizerError, compress, summarize

QUESTION = "Who pays for repairs to the roof?"
ROOF = "The landlord pays for repairs to the roof."
PASSAGES = [
    {
        "id": "parking",
        "title": "Parking",
        "text": "Each flat has one parking space. Visitors may use the street after six.",
    },
    {
        "id": "repairs",
        "title": "Upkeep",
        "text": f"The building dates from 1930 and has twelve flats on four floors. {ROOF}",
        "date": "last spring",
        "tags": ["lease"],
    },
    {"id": "pets", "title": "Pets", "text": "Cats are welcome. Dogs need written consent."},
    {"id": "repairs", "text": "The tenant pays for repairs to the roof of the shed."},
]


def test_it_keeps_what_bears_on_the_question_with_its_metadata():
    given = copy.deepcopy(PASSAGES)
    kept = compress(given, QUESTION, words=20)
    assert kept == [{**PASSAGES[1], "text": ROOF}, PASSAGES[3]]
    assert given == PASSAGES


@pytest.mark.parametrize("budget", [{}, {"words": 500}, {"ratio": 1}, {"sentences": 9}])
def test_spare_room_stays_empty(budget):
    assert [p["id"] for p in compress(PASSAGES, QUESTION, **budget)] == ["repairs", "repairs"]


@pytest.mark.parametrize("passages", [PASSAGES, [], [""], ["  ", {"text": "..."}]])
def test_it_returns_nothing_when_nothing_answers(passages):
    assert compress(passages, "Which opera did Verdi write last?", words=300) == []


def test_evidence_says_whether_it_matched():
    passages = [passage["text"] for passage in PASSAGES]
    missed = summarize(passages, method="evidence", query="zeppelins")
    assert (missed.text, missed.sentences, missed.matched) == ("", [], False)
    assert summarize(passages, method="evidence", query=QUESTION).matched is True
    assert (
        summarize(passages, method="evidence", words=20).text == summarize(passages, words=20).text
    )


def test_strings_come_back_as_strings_in_their_order():
    passages = [
        "Otters eat clams. Rain fell. Otters also eat crabs.",
        "Taxes rose.",
        "Otters eat fish",
    ]
    first, last = compress(passages, "What do otters eat?")
    assert first.startswith("Otters eat clams.") and first.endswith("eat crabs.")
    assert last == passages[2]


@pytest.mark.parametrize(
    ("unit", "size"),
    [("words", lambda text: len(text.split())), ("chars", len), ("tokens", lambda t: len(t) // 3)],
)
def test_the_budget_is_for_all_passages_together(unit, size):
    options = {"tokenizer": size} if unit == "tokens" else {}
    for amount in range(4, 110, 7):
        kept = compress(PASSAGES, QUESTION, **{unit: amount}, **options)
        assert sum(size(passage["text"]) for passage in kept) <= amount
    assert len(kept) == 2


def test_speakers_are_named_and_stale_blocks_dropped():
    text = "Ana: The roof leaks above the stairs.\nBen: Lunch is at noon."
    blocks = [
        {"start": 0, "end": 37, "kind": "turn", "speaker": "Ana", "mark": 5},
        {"start": 38, "end": 60, "kind": "turn", "speaker": "Ben", "mark": 5},
    ]
    kept = compress([{"text": text, "blocks": blocks}], "Where does the roof leak?", words=8)
    assert kept == [{"text": "Ana: The roof leaks above the stairs."}]
    slack = [{"type": "section"}]
    assert compress([{"text": ROOF, "blocks": slack}], QUESTION)[0]["blocks"] == slack


@pytest.mark.parametrize(
    ("passages", "query", "message"),
    [
        (PASSAGES, " ", "needs a question"),
        (PASSAGES, None, "needs a question"),
        ([{}], "a", "text"),
    ],
)
def test_bad_input(passages, query, message):
    with pytest.raises(SummarizerError, match=message):
        compress(passages, query)


@pytest.mark.parametrize("function", [summarize, compress])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"wrods": 5}, "Unknown option 'wrods'. Choose from: .*words"),
        ({"max_chars": None}, "max_chars must be a number of at least 1"),
        ({"exclude": ["quotes"]}, "exclude must be a span group's key"),
        ({"method": None}, "method"),
    ],
)
def test_a_bad_option_is_named(function, options, message):
    with pytest.raises(SummarizerError, match=message):
        function(ROOF, query=QUESTION, **options)


def test_a_table_is_refused_and_its_column_is_read():
    table = pytest.importorskip("pandas").DataFrame({"text": [None, ROOF], "roof": [0, 1]})
    with pytest.raises(SummarizerError, match="Give a column"):
        compress(table, QUESTION)
    assert compress(table["text"], QUESTION) == [ROOF]


SHOP = (
    "Tickets go on sale in March. Doors open at seven. There are no refunds after purchase. "
    "Children under five sit on a lap. The car park closes at midnight."
)


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("Can I get my money back?", "no refunds"),
        ("What about kids?", "Children"),
        ("When does the garage shut?", "midnight"),
    ],
)
def test_an_answer_in_other_words_is_kept(query, answer):
    assert answer in compress(SHOP, query)[0]


def test_without_word_vectors_it_is_never_sure_that_nothing_answers():
    text = "Der Einlass beginnt um sieben. Eine Erstattung ist ausgeschlossen."
    assert "Erstattung" in compress(text, "Bekomme ich mein Geld zurück?", lang="de")[0]


@pytest.mark.parametrize(
    "query", ["Summarize the documents.", "tl;dr", "What is this about?", "List 3 key points"]
)
def test_a_request_without_a_subject_gives_the_general_summary(query):
    general = summarize(SHOP, words=15)
    assert summarize(SHOP, query=query, words=15) == general
    (kept,) = compress(SHOP, query, words=15)
    assert all(sentence.text in kept for sentence in general.sentences)
    assert compress(SHOP, query) == [SHOP]


@pytest.mark.parametrize("query", ["Summarize the rules on refunds", "When is this meeting?"])
def test_a_request_with_a_subject_is_a_query(query):
    assert summarize(SHOP, query=query, words=8).matched is not None


PEOPLE = {
    "Pale Harbour": "Pale Harbour is a 1962 film directed by Edda Varnholt. It was shot in Malta.",
    "Tom Okaro": "Tom Okaro was a film director. He was born in Lagos in 1921. He made westerns.",
    "Edda Varnholt": "Edda Varnholt was a stage and film director. She was born in Kiel in 1915.",
    "Red Orchard": "Red Orchard is a 1958 film directed by Tom Okaro. It ran for two hours.",
    "Ivo Brandt": "Ivo Brandt was a film director. He was born in Graz in 1930. He also painted.",
}


@pytest.mark.parametrize("has_titles", [True, False])
@pytest.mark.parametrize(
    ("query", "evidence"),
    [
        ("Where was the director of Pale Harbour born?", ["by Edda Varnholt", "Kiel"]),
        ("Which film is older, Pale Harbour or Red Orchard?", ["1962", "1958"]),
    ],
)
def test_two_steps_and_both_sides(has_titles, query, evidence):
    passages = [{"text": t, "title": name if has_titles else None} for name, t in PEOPLE.items()]
    kept = " ".join(passage["text"] for passage in compress(passages, query, words=42))
    assert all(words in kept for words in evidence)


@pytest.mark.parametrize("query", ["¿Puedo recuperar mi dinero?", "Можно вернуть деньги?"])
def test_a_query_in_another_language_loses_no_passage(query):
    assert compress(["The shop opens at nine. We give no refunds on sale goods."], query)
