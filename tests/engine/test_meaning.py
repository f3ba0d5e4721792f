"""A summary never says what its document does not. All texts are model-written."""

import random
import re

import pytest

import spacy_summ
from spacy_summ import compress, summarize

METHODS = ["coverage", "lead", "lexrank", "lsa", "pairwise", "mead"]
FILLER = "Readers write to the garden desk about these matters in every season of the year."


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    return spacy_summ.read(tmp_path / name)


def line_of(summary, words):
    return next((line for line in summary.text.splitlines() if words in line), None)


def every_summary(document, methods=METHODS, budgets=range(3, 50, 3), **options):
    for method in methods:
        for words in budgets:
            summary = summarize(document, method=method, words=words, **options)
            assert 0 < len(summary.text.split()) <= words
            if summary.objective is not None or len(summary.sentences) < len(summary.scores):
                yield summary


LAYOUTS = {
    "headings.md": "## {label}\n\n{text}\n\n",
    "nested.md": "## {label}\n\n### In the border\n\n{text}\n\n",
    "lines.txt": "{label}.\n- {text}\n\n",
    "openings.txt": "{label}. {text}\n\n",
}
BELIEFS = [
    ("Folklore", "Eggshells keep slugs away from young lettuce plants."),
    ("Proven", "Copper tape stops most snails at the rim of a pot."),
    ("Folklore", "Coffee grounds make any soil acid within one week."),
    ("Proven", "Deep mulch halves the water that beans will need."),
]


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_sentence_is_written_with_its_label(tmp_path, name):
    parts = [LAYOUTS[name].format(label=label, text=text) for label, text in BELIEFS]
    document, shown = read(tmp_path, name, f"{FILLER}\n\n{''.join(parts)}"), 0
    for summary in every_summary(document, budgets=range(8, 44, 4)):
        for label, text in BELIEFS:
            if line := line_of(summary, text[:16]):
                shown += 1
                assert line.startswith(label), summary.text
    assert shown


def test_the_context_is_a_field_and_no_part_of_the_sentence(tmp_path):
    text = f"{FILLER}\n\n## Dropped plans\n\nThe pond moves north in May.\n\n## Fees\n\nNone."
    summary = summarize(
        read(tmp_path, "a.md", text), query="Where does the pond move?", sentences=1
    )
    assert summary.text == "Dropped plans: The pond moves north in May."
    (sentence,) = summary.sentences
    assert (sentence.context, sentence.text) == ("Dropped plans", "The pond moves north in May.")


def test_a_usual_heading_is_written_only_to_end_another(tmp_path):
    text = (
        "## Introduction\n\nThe club has forty plots. It opened in 1950.\n\n"
        "## Dropped plans\n\nA pond is dug in May.\n\n## Conclusion\n\nRents stay the same."
    )
    document = read(tmp_path, "a.md", f"{text} {FILLER}")
    assert summarize(document, method="lead", sentences=4).text == (
        "The club has forty plots. It opened in 1950.\n"
        "Dropped plans: A pond is dug in May.\nConclusion: Rents stay the same."
    )


def test_a_shared_label_is_paid_for_once(tmp_path):
    steps = " ".join(f"Bed {n} is dug." for n in range(20))
    text = f"## Work left undone so far\n\n{steps}\n\n## Fees\n\n{FILLER}"
    summary = summarize(read(tmp_path, "a.md", text), method="lead", words=45)
    assert summary.text.count("Work left") == 1 and len(summary.sentences) > 45 // 9


def test_a_dissent_that_opens_in_its_paragraph_is_named():
    text = f"The court upholds the lease. {FILLER}\n\nREED, J., dissenting. The lease is void."
    summary = summarize(text, query="Is the lease void?", sentences=1)
    assert summary.text == "REED, J., dissenting: The lease is void."


def test_a_salutation_is_no_label():
    text = f"{FILLER}\n\n## Madam Chair,\n\nThe levy ends in May.\n\n## Friends,\n\nRain fell."
    assert summarize(text, query="When does the levy end?", sentences=1).text.startswith("The levy")


def test_a_tick_box_governs_its_whole_item(tmp_path):
    text = f"{FILLER}\n\n- [x] The shed is painted.\n- [ ] The gate is hung. The lock is fitted.\n"
    summary = summarize(read(tmp_path, "a.md", text), query="Is the lock fitted?", sentences=1)
    assert summary.text == "[ ] The lock is fitted."


@pytest.mark.parametrize("quoted", ["> {}", 'The grower said: "{}"'])
def test_quoted_words_keep_their_marks(tmp_path, quoted):
    said = "My soil was poor. I poisoned every mole on the allotment last spring. Nobody knew."
    document, shown = read(tmp_path, "a.md", f"{FILLER}\n\n{quoted.format(said)}\n\nRain fell."), 0
    for summary in every_summary(document, budgets=range(3, 34, 3), query="moles poisoned"):
        before, found, after = summary.text.partition("I poisoned")
        if found:
            shown += 1
            assert sum(map(before.count, '"“')) == 1 and sum(map(after.count, '"”')) == 1
    assert shown


TAKEN_BACK = {
    "Sugar makes": (
        "Sugar makes children hyperactive at parties. But that is not true. "
        f"Trials in two countries saw no effect. {FILLER}",
        "not true",
    ),
    "tribunal dismissed": (
        "A nurse sued the clinic over her unpaid overtime. The tribunal dismissed the claim "
        f"of the nurse against the clinic. {FILLER}\n\nWe reverse.",
        "We reverse",
    ),
    "300 homes": (
        [
            {"date": "2024-05-01", "text": f"The fire destroyed 300 homes in Marl. {FILLER}"},
            {"date": "2024-05-02", "text": "The count was revised to 30 homes. Roads are open."},
        ],
        "30 homes",
    ),
    "town hall": (
        "From: Ann <ann@example.com>\nDate: Tue, 5 Mar 2024 10:00:00 +0000\nSubject: Re: Show\n\n"
        "We will use the library instead.\n\nOn Mon, 4 Mar 2024 at 09:00, Ann wrote:\n"
        f"> The flower show will be held in the town hall. {FILLER}\n",
        "library instead",
    ),
    "Salt kills": (
        f"Salt kills bindweed for good. Botanists say it does not. {FILLER}",
        "does not",
    ),
    "on the first": (
        f"Ann: {FILLER}\nBen: The plot's rent is due on the first.\nAnn: No, it's the fifteenth.\n"
        "Ben: Then I can wait for my wages to come in.",
        "fifteenth",
    ),
    "on Tuesday": (
        f"Ann: The roof survey of the hall is on Tuesday.\nBen: {FILLER}\n"
        "Ann: Sorry, the survey is on Friday.\nBen: Then the ladders can stay in the shed.",
        "on Friday",
    ),
}


@pytest.mark.parametrize("statement", TAKEN_BACK)
def test_a_statement_comes_with_what_takes_it_back(statement):
    document, correction = TAKEN_BACK[statement]
    summaries = [*every_summary(document), *every_summary(document, query=statement)]
    summaries += [summarize(document, method=m, sentences=n) for m in METHODS for n in (1, 2)]
    assert any(statement in summary.text for summary in summaries)
    for summary in summaries:
        assert statement not in summary.text or correction in summary.text


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("budget", [{"words": 6}, {"chars": 30}, {"bytes": 30}])
def test_a_cut_is_marked_within_the_budget(method, budget):
    text = "Members may burn green waste on any day unless the wind blows towards the road."
    summary = summarize(text, method=method, **budget)
    (sentence,) = summary.sentences
    assert sentence.is_cut and summary.text == text[: sentence.end] + "…"
    assert len(summary.text) <= budget.get("chars", 99)
    assert len(summary.text.encode()) <= budget.get("bytes", 99)


@pytest.mark.parametrize(
    ("text", "claim", "undoing"),
    [
        (
            "The report, which the lab withdrew, found that tap water harms roses.",
            "harms",
            "withdrew",
        ),
        (
            "The permit, which was cancelled, allows a bonfire on the common.",
            "bonfire",
            "cancelled",
        ),
        ("The old mill was sold to the town, which later gave it back.", "sold", "back"),
    ],
)
def test_trim_keeps_a_clause_that_undoes_the_sentence(text, claim, undoing):
    for words in range(4, 13):
        short = summarize(text, words=words, trim=True).text
        assert claim not in short or undoing in short or short.endswith("…"), short


def test_nothing_stops_inside_brackets():
    text = "The farm earned ten thousand pounds last year (a small loss after the rent was paid)."
    for words in range(3, 16):
        short = summarize(text, words=words, trim=True).text
        assert short.count("(") == short.count(")"), short


@pytest.mark.parametrize(
    ("view", "opposite"),
    [
        ("Please raise the parking fee in the town centre.", "Lower the town centre parking fee."),
        ("We should pave the old canal path.", "We should not pave the old canal path."),
        ("The council should privatise the pool.", "The council should subsidise the pool."),
        ("I support the bypass.", "I am firmly against the bypass."),
    ],
)
def test_support_leaves_out_those_who_say_the_opposite(view, opposite):
    answers = [view] * 9 + [opposite] * 4 + ["The bus is late."] * 3
    random.Random(0).shuffle(answers)
    support = {s.text: s.support for s in summarize(answers, sentences=3).sentences}
    assert (support[view], support[opposite]) == (9, 4)


@pytest.mark.parametrize("title", ["Common myths about roses", "Withdrawn advice"])
def test_a_title_that_disowns_its_text_is_shown(tmp_path, title):
    body = f"Roses must be watered at noon. Salt keeps aphids off the buds. {FILLER}"
    leaflet = read(tmp_path, "leaflet.md", f"# {title}\n\n{body}")
    assert summarize(leaflet, sentences=1).text.startswith(f"{title}: ")
    plain = read(tmp_path, "plain.md", f"# Garden news\n\n{body}")
    assert "Garden news" not in summarize(plain, sentences=1).text


@pytest.mark.parametrize(
    "sequel",
    [
        "Correction: it destroyed 16 greenhouses.",
        f"{FILLER}\n\nUpdate: growers now count 16 greenhouses.",
        "The nursery says that never happened.",
        "In fact, it did nothing of the kind.",
        "Or so many people believe.",
    ],
)
def test_a_statement_comes_with_the_sequel_that_takes_it_back(sequel):
    text = f"{FILLER}\n\nThe hail destroyed 60 greenhouses on the coast. {sequel} Seeds are cheap."
    summaries = list(every_summary(text, ["coverage", "lead"], query="hail on the coast"))
    assert any("60 greenhouses on the coast." in summary.text for summary in summaries)
    for summary in summaries:
        assert "60 greenhouses" not in summary.text or sequel[-15:] in summary.text


@pytest.mark.parametrize(
    "budget, wanted",
    [({"sentences": 1}, "pick the tulips in the long border"), ({"words": 5}, "pick the tulips…")],
)
def test_a_lead_in_without_room_labels_its_item(budget, wanted):
    text = f"{FILLER}\n\nDo not:\n\n- pick the tulips in the long border\n- light fires\n"
    summary = summarize(text, llm=lambda prompt: '{"sentences": [3]}', **budget)
    assert (summary.text, summary.sentences[0].context) == (f"Do not: {wanted}", "Do not")


def test_a_long_text_spares_only_the_headings_that_name_a_subject(tmp_path):
    def section(title, first):
        rest = " ".join(f"Note {word} on {title.lower()} follows." for word in "abcdefgh")
        return f"## {title}\n\n{first} {rest}\n\n"

    text = section("Seedlings", "Water them early.") + section("Shrubs", "Give 5 litres a day.")
    document = read(tmp_path, "a.md", text + section("Rejected ideas", "Pave the lawn."))
    summary = summarize(document, method="lead", sentences=19)
    contexts = {sentence.text: sentence.context for sentence in summary.sentences}
    assert contexts["Water them early."] is None
    assert contexts["Give 5 litres a day."] == "Shrubs"
    assert contexts["Pave the lawn."] == "Rejected ideas"
    assert summarize(document, query="water early", sentences=1).text.startswith("Seedlings: ")


def test_the_date_under_a_headline_is_no_label():
    text = f"Hail hits the coast\n\nFriday, May 3, 2024\n\n{FILLER} Seeds are cheap."
    assert summarize(text, method="lead", sentences=1).text == FILLER


def test_an_item_answers_in_a_budget_of_one_sentence():
    text = f"{FILLER}\n\nDo not:\n\n- pick the tulips in the long border\n- light fires\n"
    summary = summarize(text, query="May I pick the tulips?", sentences=1)
    assert summary.text == "Do not: pick the tulips in the long border"


FORBIDDEN = """Do not:

- pour solvents down the sink under any circumstances, even when they have been diluted
- eat

The lab opens at eight. Visitors sign in at the desk."""


@pytest.mark.parametrize("budget", [{"words": 4}, {"words": 10}, {"chars": 40}, {"sentences": 1}])
def test_an_item_that_does_not_fit_gives_way_to_no_other(budget):
    query = "Can I pour solvents down the sink?"
    (kept,) = compress([FORBIDDEN], query, **budget)
    assert kept.startswith("Do not: pour solvents")
    assert summarize(FORBIDDEN, query=query, **budget).text.startswith("Do not: pour solvents")


@pytest.mark.parametrize("words", [4, 8, 16])
def test_a_row_that_does_not_fit_is_cut(words):
    doses = (
        "| Group | Dose | Most in a day |\n|---|---|---|\n| Adults | 500 mg | 4 g |\n"
        "| Children of six to twelve years and normal weight | 250 mg every six hours | 1 g |\n\n"
        "Keep out of the sun."
    )
    (row,) = summarize(doses, query="What is the dose for children?", words=words).sentences
    assert "Children" in row.text and row.is_cut


@pytest.mark.parametrize("word", ["never", "only in a myth"])
@pytest.mark.parametrize("words", range(6, 16, 3))
def test_a_shortened_heading_keeps_what_reverses_it(word, words):
    guide = (
        f"# Guide\n\n## Things that a parent at home with a sick child should {word} do\n\n"
        "Give aspirin to infants with a fever.\n\n## Care\n\nRest in bed and drink water."
    )
    text = summarize(guide, query="aspirin for infants", words=words).text
    assert word.split()[-1] in text.partition("Give")[0]


def test_english_sentences_keep_their_spaces_among_chinese():
    texts = [
        "港口将关闭。船只要移走。",
        "The port will close. Boats must move. Work is slow.",
    ]
    summary = summarize([*texts, "墙已经漏水多年。"], lang="zh", sentences=5)
    assert re.search(r"\. [A-Z]", summary.text) and not re.search(r"\.\w", summary.text)


def test_lines_that_a_release_stored_as_captions_are_read_as_sentences():
    lines = [
        "          The tenant appeals from an order that bars her from the\n",
        "building in which she has kept a small shop for nine years, and\n",
        "asks us to hold that the notice was served on her too late to\n",
        "count under the terms of the lease that both of the parties\n",
        "signed in the spring before the old building was sold to the\n",
        "present owner by the city and its bank, at an open auction held\n",
        "that year. We affirm the order.\n",
    ]
    text = "\n".join(lines)
    blocks = [
        {"start": line.start(), "end": line.end(), "kind": "caption" if i % 2 else "paragraph"}
        for i, line in enumerate(re.finditer(r"\S.*", text))
    ]
    first, _ = summarize({"text": text, "blocks": blocks}, sentences=2).sentences
    assert first.text.startswith("The tenant appeals") and first.text.endswith("that year.")


def test_captions_of_code_are_not_taken_for_torn_lines():
    lines = ["Myths", *["Listing: A call", "import boats"] * 4, "Boats never sink in a calm."]
    kinds = ["heading", *["caption", "code"] * 4, "paragraph"]
    text = "\n\n".join(lines)
    blocks = [
        {"start": line.start(), "end": line.end(), "kind": kind}
        for line, kind in zip(re.finditer(r".+", text), kinds)
    ]
    (sentence,) = summarize({"text": text, "blocks": blocks}, sentences=1).sentences
    assert sentence.section == "Myths"
