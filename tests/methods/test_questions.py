"""A query, in the default method and in the others. All texts are model-written."""

import random
import time

import numpy as np
import pytest
import spacy
from commands import TEXTS

from scripts.train.relevance.fitting import Group, fit_ranking
from spacy_summ import collect, summarize
from spacy_summ.analysis.relevance import relevance, shipped_weights
from spacy_summ.analysis.relevance.features import features
from spacy_summ.analysis.relevance.index import index
from spacy_summ.analysis.relevance.network import FORMAT, logits
from spacy_summ.analysis.relevance.question import Question
from spacy_summ.text.arrays import text_arrays

NLP = spacy.blank("en")
FLOOD = TEXTS[0]
LEASE = """# Lease of Bay 7

## Use of the bay

The Hirer shall not, without the Owner's written consent:

- lend the bay or any part of it to another trader for a period of any length;
- keep petrol, paint or other flammable goods in the bay or in the shared yard;
- alter the lighting, the drains or any wall that carries the roof.

## Rent

Payment is due on the first working day of each month. It is reviewed every third year.

## Deposit

Payment is due on the day of signing. It is held in a separate account.
"""
MEETING = """Ana: The launch should move to June, because the batteries overheat.
Ben: The launch should stay in April, since the adverts are booked.
Ana: We could also test the spare charger on the older units.
Cleo: I have ordered new chairs for the second floor.
Ben: The printers on that floor are broken again.
Cleo: I will call the repair firm on Monday.
"""
SPEECH = """The harbour board met on Friday to settle the future of the old ferry. Ida Marsh has \
chaired the board since 2019. Tom Reed runs the only bakery on the island.

"The hull is rotten and the engine is worse," Marsh said.

"Nobody can insure the boat for another winter.

"A new one will cost four million and take two years."

"My flour comes over on that deck every morning," Reed said.

The board will vote in May. The ferry was built in 1961 and carries forty cars."""


def chances(documents, query, nlp=NLP):
    doc = nlp(collect(nlp, documents))
    text = text_arrays(doc)
    return {s.text: p for s, p in zip(text.sentences, relevance(doc, text, query).chances)}


def best(documents, query, **options):
    return summarize(documents, query=query, sentences=1, **options).text


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("When was the barrier built?", "1974"),
        ("How many homes lost power?", "9,000"),
        ("Who emptied the care home?", "volunteers"),
        ("What broke?", "steel gate"),
        ("helicopters", "coast guard"),
    ],
)
def test_the_answer_is_chosen_and_ranks_first(question, answer):
    summary = summarize(FLOOD, query=question, words=45)
    assert summary.matched is True
    assert answer in min(summary.sentences, key=lambda sentence: sentence.rank).text


def test_an_answer_comes_before_its_context_and_brings_it_if_there_is_room():
    alone = summarize(FLOOD, query="When did the helicopters arrive?", words=12).text
    assert alone == "They were joined at dawn by two coast guard helicopters."
    both = summarize(FLOOD, query="When did the coast guard arrive?", words=26).text
    assert both.startswith("Firefighters used boats") and both.endswith(alone)


def test_an_answer_longer_than_the_budget_gives_its_start():
    summary = summarize(FLOOD, query="Who built the barrier in 1974?", words=10)
    assert summary.text == "The River Authority, which built the barrier in 1974, said…"
    (sentence,) = summary.sentences
    assert FLOOD[sentence.start : sentence.end] == sentence.text


def test_a_sentence_is_matched_with_its_title():
    body = "It opened in {} and was paid for by a tax on salt."
    names = {"Karlow Bridge": 1821, "Denby Tunnel": 1877, "Orwin Canal": 1790}
    documents = [{"title": name, "text": body.format(year)} for name, year in names.items()]
    for name, year in names.items():
        assert str(year) in best(documents, f"When did the {name} open?")


def test_a_sentence_is_matched_with_its_heading():
    assert "signing" in best(LEASE, "When is the deposit due?")
    assert "each month" in best(LEASE, "When is the rent due?")


def test_an_item_that_answers_comes_with_its_lead_in():
    text = summarize(LEASE, query="flammable goods", words=30).text
    assert text.startswith("Use of the bay: The Hirer shall not") and "keep petrol" in text


def test_a_row_can_answer():
    table = "| Depot | Vans |\n|---|---|\n| Norwick | 14 |\n| Eastby | 9 |\n"
    blocks = [{"start": 0, "end": len(FLOOD), "kind": "paragraph"}]
    text = f"{FLOOD}\n\n{table}"
    for row in ("| Depot | Vans |", "| Norwick | 14 |", "| Eastby | 9 |"):
        blocks.append({"start": text.index(row), "end": text.index(row) + len(row), "kind": "row"})
    assert "14" in best({"text": text, "blocks": blocks}, "Norwick")


@pytest.mark.parametrize(("name", "month"), [("Ana", "June"), ("Ben", "April")])
def test_a_sentence_is_matched_with_its_speaker(name, month):
    assert month in best(MEETING, f"What did {name} think about the launch?")


def test_a_quotation_over_several_paragraphs_is_matched_with_its_speaker():
    text = summarize(SPEECH, query="What did Marsh say?", words=35).text
    assert "Marsh said" in text and "Nobody can insure" in text and "flour" not in text


def test_a_sentence_is_matched_with_the_name_behind_its_pronoun(parser):
    text = (
        "Maria Lund joined the observatory in Oslo. The dome there is made of copper. "
        "She found a comet in 1998.\n\nPeter Holt joined the observatory in Bergen. "
        "The dome there is made of steel. He found a comet in 2004."
    )
    for nlp in (NLP, parser):
        for name, year in (("Lund", "1998"), ("Holt", "2004")):
            found = chances(text, f"When did {name} find a comet?", nlp)
            assert year in max(found, key=found.get)


def test_a_word_that_only_starts_like_the_query_is_no_evidence():
    text = summarize(TEXTS, query="Who resigned?", method="evidence", words=80).text
    assert "resigned" in text and "residents" not in text


def test_a_word_that_matches_everywhere_counts_for_little():
    filler = [f"In 2022 Varnco opened its office number {n} in a new town." for n in range(60)]
    filler[41] = "Customers have filed three lawsuits over the faulty valves."
    assert "lawsuits" in best("\n\n".join(filler), "Did Varnco face any lawsuits in 2022?")


@pytest.mark.parametrize(
    ("lang", "text", "question", "answer"),
    [
        (
            "de",
            "Die Stadt liegt am Fluss. Die Eisenbahnbrücke stammt von 1902. Es regnet dort oft.",
            "Wie alt ist die Brücke?",
            "1902",
        ),
        (
            "es",
            "El pueblo tiene un río. La estación abrió en 1902. Allí llueve a menudo.",
            "¿Cuándo abrio la estacion?",
            "1902",
        ),
        (
            "ru",
            "Город стоит на реке. Мост построили в 1902 году. Там часто идут дожди.",
            "Когда был построен мост?",
            "1902",
        ),
    ],
)
def test_other_languages(lang, text, question, answer):
    assert answer in best(text, question, lang=lang)


def test_a_long_topic_statement_steers():
    topic = (
        "Rescue and shelter. Describe how residents were rescued from their homes. Include "
        "firefighters, boats, helicopters and volunteers, and the shelters that were opened."
    )
    summary = summarize(TEXTS, query=topic, words=60)
    assert summary.matched and "Firefighters used boats" in summary.text
    assert "Firefighters used boats" not in summarize(TEXTS, words=60).text


def test_a_topic_passes_over_the_documents_that_are_not_on_it():
    topic = (
        "Describe the future of the ferry, its hull and engine, insurance, and the board's vote."
    )
    # TEXTS[1] is left out: it has a board, insurers and engineers.
    summary = summarize([TEXTS[0], TEXTS[2], SPEECH], query=topic, words=50)
    assert {sentence.document for sentence in summary.sentences} == {2}


def test_a_claim_brings_the_sentence_that_states_it():
    claim = "coast road closed in both directions and trains to the capital cancelled"
    assert "Trains to the capital" in summarize(TEXTS, query=claim, words=30).text


def test_chatter_beside_the_answer_is_not_chosen():
    call = (
        "Ana: Morning all, can you hear me?\nBen: Yeah, yeah, loud and clear, I was on mute.\n"
        "Ana: The main thing today is the stock count, which failed on Friday in both depots.\n"
        "Ben: The cause was a scanner that the night shift left uncharged.\n"
        "Ana: We will count the northern depot again on Monday.\nBen: Okay, thanks, bye.\n"
    )
    text = summarize(call, query="What failed?", words=32).text
    assert "stock count" in text and "mute" not in text


@pytest.mark.parametrize(
    "query", ["zeppelins", "what is the", "Which river did Hannibal's elephants cross in Gaul?"]
)
def test_a_query_that_nothing_answers_gives_the_general_summary(query):
    summary = summarize(FLOOD, query=query, words=50)
    assert (summary.matched, summary.text) == (False, summarize(FLOOD, words=50).text)


@pytest.mark.parametrize("query", [None, "", " \n"])
def test_no_query_is_not_a_miss(query):
    assert summarize(FLOOD, query=query, words=50).matched is None


@pytest.fixture(scope="module")
def parsed(parser):
    return parser(FLOOD)


@pytest.mark.parametrize(
    "method",
    ["lexrank", "textrank", "centroid", "mead", "lsa", "pairwise", "entity-path", "entity-global"],
)
def test_a_query_steers_every_method(parsed, method):
    general = summarize(parsed, method=method, words=40)
    assert general.matched is None
    for query, word in (("Are the trains running?", "Trains"), ("care home", "Wharf")):
        summary = summarize(parsed, method=method, words=40, query=query)
        assert summary.matched is True and word in summary.text
    missed = summarize(parsed, method=method, words=40, query="zeppelins")
    assert (missed.matched, missed.text) == (False, general.text)


def test_lead_ignores_a_query():
    assert summarize(FLOOD, method="lead", query="trains", words=40).matched is None


def test_a_doc_gives_the_same_answer_after_other_queries():
    doc = NLP(FLOOD)
    for query in ("trains", "Who built it?", "What did the mayor say?", "trains"):
        assert summarize(doc, query=query, words=40) == summarize(FLOOD, query=query, words=40)


def test_a_saved_pipeline_keeps_its_relevance_weights(tmp_path, monkeypatch):
    older = FORMAT.load(shipped_weights(), lambda weights: dict(weights.arrays))
    older["3.b"] = older["3.b"] - 100  # nothing matches
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"query": "trains", "sentences": 1})
    with monkeypatch.context() as patch:
        patch.setattr(type(FORMAT), "read", _reading(FORMAT.dump(older)))
        nlp.to_disk(tmp_path)
    assert summarize(FLOOD, query="trains").matched is True
    assert spacy.load(tmp_path)(FLOOD).spans["summary"].attrs["matched"] is False


def _reading(relevance_weights):
    read = type(FORMAT).read
    return lambda self, path=None: relevance_weights if self is FORMAT else read(self, path)


def test_the_features_of_a_sentence_against_brute_force():
    words = ["otter", "badger", "heron", "salmon", "willow", "granite", "meadow", "thunder"]
    draw = random.Random(0)
    for _ in range(20):
        paragraphs = [[draw.sample(words, 3) for _ in range(draw.randint(1, 4))] for _ in range(4)]
        source = "\n\n".join(
            " ".join(f"The {' and the '.join(own)} are here." for own in p) for p in paragraphs
        )
        text, word = text_arrays(NLP(source)), paragraphs[0][0][0]
        table = features(text, index(text), Question(word, text.language, index(text))).table
        own = [word in sentence for p in paragraphs for sentence in p]
        in_paragraph = [any(word in s for s in p) for p in paragraphs for _ in p]
        columns = table[:, :48:3].T.tolist()
        for expected in (own, [False, *own[:-1]], [*own[1:], False], in_paragraph):
            assert expected in columns


def test_fitting_learns_which_row_answers():
    tables = np.random.default_rng(0).random((300, 6, 4)).astype("float32")
    groups = [Group(t, (t[:, 2] == t[:, 2].max()).astype(float), 1, True) for t in tables]
    network = fit_ranking(groups[:250], width=8, epochs=30, decay=0.01)
    assert np.mean([g.target[logits(network, g.table).argmax()] for g in groups[250:]]) > 0.8
    assert logits(network, tables[0]) == pytest.approx(network.predict(tables[0])[:, 0], abs=1e-4)


def test_a_row_answers_with_its_column_heads():
    table = "The flat is let for a year.\n\n| Cost | 2024 | 2023 |\n|---|---|---|\n"
    table += "| Rent | 1,200 | 1,100 |\n| Deposit | 950 | 900 |\n"
    found = summarize(table, query="What was the deposit in 2023?", words=10).text
    assert "Deposit, 2024: 950; 2023: 900." in found


@pytest.mark.parametrize("method", ["coverage", "evidence"])
def test_a_question_that_someone_asked_brings_the_reply(method):
    call = (
        "Ana: Is the stock count ready for Friday?\nBen: No. We lost two scanners in the depot.\n"
        "Ana: Right. The canteen will close early on Monday for cleaning.\n"
        "Ben: I will put up a notice about the canteen.\n"
    )
    query = "Is the stock count ready for Friday?"
    assert "Ben: No. We lost" in summarize(call, query=query, words=20, method=method).text


def test_a_lead_in_that_answers_but_does_not_fit_still_gives_a_summary():
    text = (
        "The ferry board has asked the harbour master for these repairs:\n\n- a new hull;\n- paint."
    )
    assert summarize(text, query="What has the ferry board asked?", words=4).text


@pytest.mark.parametrize(
    ("text", "matched"),
    [
        ("The zoo had 81,000 visitors in 2016.", False),
        ("The zoo welcomes visitors. The zoo had 81,000 visitors in 2016.", False),
        ("The zoo had 81,000 visitors in 2016. A café opened in 2021.", False),
        ("| Zoo | 2015 | 2016 |\n|---|---|---|\n| Visitors | 70,000 | 81,000 |", False),
        ("The zoo had 81,000 visitors in 2016. It had 90,000 visitors in 2021.", True),
        ("The zoo had 81,000 visitors in 2020/21.", True),
        ("The zoo had 81,000 visitors.", True),
    ],
)
def test_a_figure_for_another_year_is_no_match(text, matched):
    text = f"The keepers start work at six.\n\n{text}"
    query = "How many visitors did the zoo have in 2021?"
    assert summarize(text, query=query, words=12).matched is matched
    assert summarize(text, query=query.replace("in", "before"), words=12).matched
    assert "81,000" in summarize(text, query=query, method="evidence").text


def test_weights_saved_by_0_2_give_way_to_the_shipped_ones():
    saved = FORMAT.dump({"0.W": np.zeros((32, 140))}, version=1)
    options = {"query": "Was anyone injured?", "words": 30}
    assert summarize(FLOOD, relevance_weights=saved, **options) == summarize(FLOOD, **options)


def test_many_titles_are_indexed_in_linear_time():
    text = text_arrays(collect(NLP, [{"title": f"Bay{n}", "text": "Wet."} for n in range(8000)]))
    start = time.process_time()
    index(text)
    assert time.process_time() - start < 3
