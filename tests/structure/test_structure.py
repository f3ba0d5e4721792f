import pickle
import textwrap
from dataclasses import dataclass

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

import spacy_summ
from spacy_summ import SummarizerError, summarize
from spacy_summ.text.arrays import text_arrays

RULES = """# Allotment rules

## Use of a plot

A holder must not, unless the committee agrees:

- keep bees, hens or any other animals on the plot;
- light a bonfire before six in the evening;
    - or on a Sunday;
- plant a tree that grows above three metres.

### Sheds

One shed is allowed on each plot. It must stand two metres from the path.

```
height = 2.4  # metres. Never more.
```

Figure 1: A shed on the northern plot, seen from the path.

## Water

The taps are open from April to October. Hoses are banned in a drought.

## References

- Orme, T. (2009). Plots, sheds, water and the holders of allotment plots. Garden Law, 4, 1–20.
"""


def kinds(text, lang="en"):
    found = text_arrays(spacy.blank(lang)(text))
    return [(block.kind, text[block.start + block.mark : block.end]) for block in found.blocks]


def sections(summary):
    return {sentence.text: sentence.section for sentence in summary.scores}


def test_the_finder_gives_each_block_its_kind():
    assert [kind for kind, _ in kinds(RULES)] == [
        *("heading", "heading", "paragraph", "item", "item", "item", "item", "heading"),
        *("paragraph", "code", "caption", "heading", "paragraph", "heading", "reference"),
    ]


def test_a_string_a_file_and_a_doc_have_the_same_blocks(tmp_path):
    path = tmp_path / "rules.txt"
    path.write_text(RULES, encoding="utf-8")
    document = spacy_summ.read(path)
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"words": 25})
    doc = nlp(document["text"])
    assert [span.label_ for span in doc.spans["blocks"]] == [b["kind"] for b in document["blocks"]]
    assert doc._.summary == summarize(document, words=25).text == summarize(RULES, words=25).text


def test_a_section_is_its_headings_less_the_title():
    found = sections(summarize(RULES, words=20))
    assert found["One shed is allowed on each plot."] == "Use of a plot > Sheds"
    assert found["Hoses are banned in a drought."] == "Water"


def test_numbers_and_underlines_give_levels():
    numbered = "1 Methods\n\nWe dug.\n\n1.1 Spades\n\nThey bent.\n\n2 Results\n\nIt rained."
    assert sections(summarize(numbered))["They bent."] == "1 Methods > 1.1 Spades"
    underlined = "Soil\n====\n\nIt is clay.\n\nLime\n----\n\nAdd some.\n\nSeed\n====\n\nSow it."
    assert sections(summarize(underlined))["Add some."] == "Soil > Lime"


def test_an_item_knows_its_lead_in():
    text = text_arrays(spacy.blank("en")(RULES))
    leads = {s.text: text.sentences[i].text for s, i in zip(text.sentences, text.lead_in) if i >= 0}
    lead = "A holder must not, unless the committee agrees:"
    assert leads == {
        "keep bees, hens or any other animals on the plot;": lead,
        "light a bonfire before six in the evening;": lead,
        "or on a Sunday;": "light a bonfire before six in the evening;",
        "plant a tree that grows above three metres.": lead,
    }


@pytest.mark.parametrize(
    "marks", [("(a) ", "(b) "), ("a) ", "b) "), ("(i) ", "(ii) "), ("• ",) * 2]
)
def test_lists_as_contracts_write_them(marks):
    text = "The buyer shall not:\n{}resell the goods;\n{}export them.".format(*marks)
    assert kinds(text) == [
        ("paragraph", "The buyer shall not:"),
        ("item", "resell the goods;"),
        ("item", "export them."),
    ]


@pytest.mark.parametrize("method", ["coverage", "lead", "lexrank", "lsa"])
def test_only_prose_is_chosen_while_there_is_some(method):
    summary = summarize(RULES, method=method, words=70).text
    assert not any(part in summary for part in ("Orme", "Plots, sheds", "height", "Figure"))


def test_a_text_of_nothing_but_code_still_has_a_summary():
    assert summarize("```\n" + "total = total + 1\n" * 20 + "```", words=5).text


def test_sources_that_cite_nothing_are_prose():
    text = "# The Wend\n\n## Sources\n\nThe river rises in a bog. It ran dry once, in 1976."
    assert kinds(text)[-1][0] == "paragraph"


@pytest.mark.parametrize(
    "line, kind",
    [
        ("MANNER OF DEATH: Homicide", "paragraph"),
        ("Blood loss: 250 mL in the first hour", "paragraph"),
        ("Part 2: Findings", "heading"),
        ("Findings: What the Post-Mortem Showed", "heading"),
    ],
)
def test_a_label_with_its_value_is_no_heading(line, kind):
    prose = "The body was found on Monday."
    assert kinds(f"{prose}\n\n{line}\n\n{prose}")[1] == (kind, line)


def test_a_contents_list_is_furniture():
    text = "Contents\n\nThe soil\n\nThe seed\n\nThe soil\n\nIt is heavy clay, and slow to warm."
    assert [kind for kind, _ in kinds(text)] == [
        *("heading", "furniture", "furniture", "heading", "paragraph")
    ]


def test_pages_are_counted_from_form_feeds():
    summary = summarize(
        "The first page ends here. This one runs on to the\fnext. So ends it.\fLast."
    )
    assert [sentence.page for sentence in summary.sentences] == [1, 1, 2, 3]


def test_ranks_follow_the_scores_and_scores_cover_the_source():
    summary = pickle.loads(pickle.dumps(summarize(RULES, words=30)))
    by_rank = sorted(summary.sentences, key=lambda sentence: sentence.rank)
    assert [s.rank for s in by_rank] == list(range(1, len(by_rank) + 1))
    assert [s.score for s in by_rank] == sorted((s.score for s in by_rank), reverse=True)
    assert [(s.start, s.rank) for s in summary.scores if s.rank] == [
        (s.start, s.rank) for s in summary.sentences
    ]
    assert len(summary.scores) == len(text_arrays(spacy.blank("en")(RULES)))
    assert "scores" not in summary.to_dict()


TALK = "Ann: The pump failed twice on Monday night. Bo: We will fit the spare pump tomorrow."
TURNS = [
    {"start": 0, "end": 43, "kind": "turn", "speaker": "Ann", "time": 3},
    {"start": 44, "end": len(TALK), "kind": "turn", "speaker": "Bo", "time": 9.5},
]


def test_a_dict_brings_its_own_blocks_and_speakers_count_in_the_budget():
    document = {"text": TALK + " Nothing else was said by anyone.", "blocks": TURNS}
    for words in range(1, 22):
        assert len(summarize(document, words=words, method="lead").text.split()) <= words
    summary = summarize(document, words=16, method="lead")
    assert summary.text == TALK.replace(" Bo:", "\nBo:")
    assert [(s.speaker, s.time) for s in summary.sentences] == [("Ann", 3), ("Bo", 9.5)]
    assert all(TALK[s.start : s.end] == s.text for s in summary.sentences)


def test_blocks_survive_storing_and_merging_tokens():
    nlp = spacy.blank("en")
    doc = spacy_summ.collect(nlp, ["An earlier note.", {"text": TALK, "blocks": TURNS}])
    (loaded,) = DocBin(docs=[doc], store_user_data=True).get_docs(nlp.vocab)
    with loaded.retokenize() as retokenizer:
        retokenizer.merge(loaded[0:2])
    assert [sentence.time for sentence in summarize(loaded).sentences] == [None, 3, 9.5]


@pytest.mark.parametrize("blocks", [[{"type": "rich_text", "elements": []}], "[]", 3, [1, 2], {}])
def test_blocks_of_another_shape_are_left_alone(blocks):
    assert summarize({"text": RULES, "blocks": blocks}, words=20) == summarize(RULES, words=20)


@pytest.mark.parametrize(
    "block, message",
    [
        ({"start": 0, "end": 500, "kind": "item"}, "remove its 'blocks'"),
        ({"start": 2, "end": 9, "kind": "item"}, "overlap"),
        ({"start": 43, "end": 44, "kind": "para"}, "kind is 'para'"),
        ({"start": 43, "end": 44, "kind": "item", "page": "two"}, "page must be a number"),
    ],
)
def test_a_bad_block_is_named(block, message):
    with pytest.raises(SummarizerError, match=message):
        summarize({"text": TALK, "blocks": [*TURNS, block]})


def test_a_users_spans_count_even_after_ours():
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"sentences": 1, "method": "lead"})
    doc = nlp("Sign in to read on. The dam held. Nobody was hurt.")
    assert doc._.summary == "Sign in to read on."
    doc.spans["blocks"] = [Span(doc, 0, 6, "furniture")]
    assert nlp(doc)._.summary == "The dam held."
    assert len(doc.spans["blocks"]) == 1


def test_a_span_group_of_that_name_with_other_labels_is_left_alone():
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer")
    doc = nlp.make_doc("The dam held. Nobody was hurt.")
    doc.spans["blocks"] = [Span(doc, 1, 2, "STRUCTURE")]
    assert len(nlp(doc).spans["sentences"]) == 2
    assert [span.label_ for span in doc.spans["blocks"]] == ["STRUCTURE"]


def test_spacy_layouts_spans_are_blocks():
    @dataclass
    class SpanLayout:
        page_no: int

    doc = spacy.blank("en")("Annual notes. Dams. The dam held. Nobody was hurt.")
    labels = [(0, 3, "page_header"), (3, 5, "section_header"), (5, 13, "text")]
    doc.spans["layout"] = [Span(doc, *entry) for entry in labels]
    Span.set_extension("layout", default=SpanLayout(4))
    try:
        (sentence,) = summarize(doc, sentences=1, method="lead").sentences
    finally:
        Span.remove_extension("layout")
    assert (sentence.text, sentence.section, sentence.page) == ("The dam held.", "Dams.", 4)


def test_docs_joined_by_spacy_are_read_again():
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer")
    joined = Doc.from_docs(
        [nlp("The dam held."), nlp.make_doc("Nobody was hurt.")], exclude=["user_data"]
    )
    assert nlp(joined)._.summary == "The dam held. Nobody was hurt."


@pytest.mark.parametrize(
    "lang, expected",
    [
        ("en", ["The mill shut in June.", "Nobody said why."]),
        ("en", ["It shut in May.", "Nobody said why."]),
        ("en", ["Prices rose again.", "Farmers were glad."]),
        ("en", ["Call System.Console or java.util.List from example.com today."]),
        ("en", ["Pack some tools, eg. Spades or forks."]),
        ("en", ["See Item 7. Management’s Discussion for more."]),
        ("en", ["It is in Item 7.", "We expect more."]),
        ("el", ["Πού είναι το κλειδί;", "Δεν το ξέρω."]),
    ],
)
def test_where_sentences_end(lang, expected):
    for gap in (" ", "") if lang == "en" and "Item" not in expected[0] else (" ",):
        found = text_arrays(spacy.blank(lang)(gap.join(expected)))
        assert [sentence.text for sentence in found.sentences] == expected


RENT = "\n\nThe rent is due each month on the first day, by bank transfer to the agent."


@pytest.mark.parametrize(
    ("text", "lead_ins"),
    [
        ("5.1 Guests shall not:\n\n5.1.1 keep pets here;\n\n5.1.2 smoke.", ["Guests shall not"]),
        ("5.1 Guests shall not:\n5.1.1 keep pets here;\n5.1.2 smoke.", ["Guests shall not"]),
        ("5.1 Guests shall not:\n\n5.1.1 Keep pets here.\n\n5.1.2 Smoke.", ["Guests shall not"]),
        ("Guests shall not:\n\nsmoke in bed; or\n\nkeep pets here.", ["Guests shall not"]),
        ("The following are banned. We mean it.\n\n- Keep pets here.\n- Smoke.", ["are banned"]),
        ("# Rules\n\n## Do not\n\n- Keep pets here.\n- Smoke in bed.", ["Do not"]),
        (
            "We do not pay where:\n\n(a) it rains; or\n\n(b) you fail to:\n\n(i) pay; or\n\n"
            "(ii) keep pets here.\n\n(c) it snows.",
            ["We do not pay", "you fail to"],
        ),
    ],
)
def test_an_item_in_any_layout_keeps_what_reverses_it(text, lead_ins):
    found = summarize(text + RENT, words=16, query="pets").text
    assert "pets" in found and all(lead_in in found for lead_in in lead_ins)


def test_a_paragraph_that_opens_with_a_decimal_number_is_no_item():
    text = "The census found this:\n\n3.5 million people live on the coast." + RENT
    assert "3.5 million" in summarize(text, words=10, query="people on the coast").text


@pytest.mark.parametrize(
    "opening",
    [
        "JUSTICE MORROW, with whom JUSTICE PIKE joins, dissenting.",
        "MORROW, J., concurring in part and dissenting in part.",
        "Justice Morrow, dissenting.",
    ],
)
def test_a_dissent_is_a_section(opening):
    text = f"We hold that it is a search.\n\n{opening}\n\nThe police need no warrant for a drone."
    (sentence,) = summarize(text, sentences=1, query="warrant for a drone").sentences
    assert sentence.section == opening


@pytest.mark.parametrize("line_end", ["\n\n", "\r\n\r\n"])
def test_a_double_spaced_typescript_has_whole_sentences(line_end):
    sentences = [
        f"The tenant of plot {n} let the hedge grow across the path that leads to the river meadow."
        for n in range(8)
    ]
    paragraphs = [" ".join(sentences[:4]), " ".join(sentences[4:])]
    lines = [
        line for text in paragraphs for line in textwrap.wrap(text, 60, initial_indent="     ")
    ]
    summary = spacy_summ.summarize(line_end.join(lines), words=20)
    assert [sentence.text for sentence in summary.scores] == sentences
