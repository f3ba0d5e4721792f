"""What `compress` keeps is still well-formed. All texts are model-written."""

import csv
import io
import json
import time
from itertools import cycle
from xml.etree import ElementTree

import pytest

from spacy_summ import compress, summarize
from spacy_summ.compression.data import Xml

HEADS = "| Boat | Berths | Draught |\n|---|---|---|"
TABLE = f"""We hire out four boats.

{HEADS}
| Wren | 2 | 0.6 m |
| Heron | 6 | 0.9 m |
| Osprey | 8 | 1.4 m |
| Gannet | 4 | 1.1 m |

The shop opens at nine."""
FUNCTION = '''def connect(host, timeout=30):
    """Open a socket. Tries twice."""
    if not host:
        raise ValueError("No host. Give one.")

    return Socket(host, timeout)'''
MODULE = (
    f"import colorsys\n\n{FUNCTION}\n\n\ndef blend(red, green):\n    return (red + green) / 2\n"
)
ORDERS = {
    "shop": "Tolle Hardware",
    "orders": [
        {"id": f"K-{n}", "item": item, "price": "PRICE", "note": "Paid. Left by the gate."}
        for n, item in enumerate(["hammer", "ladder", "paint", "rope", "shovel", "bucket"], 10)
    ],
}


def test_rows_come_under_their_heads():
    (kept,) = compress(TABLE, "Which boat has the most berths?")
    assert HEADS in kept and all(name in kept for name in ("Wren", "Heron", "Osprey", "Gannet"))
    (kept,) = compress(TABLE, "What is the draught of Osprey?", words=17)
    assert kept == f"{HEADS}\n…\n| Osprey | 8 | 1.4 m |"
    (kept,) = compress(TABLE, "What is the draught of Osprey?", words=7)
    assert "Draught: 1.4 m" in kept


@pytest.mark.parametrize("text", [MODULE, f"Call it once.\n\n```python\n{FUNCTION}\n```\n\nDone."])
def test_code_keeps_its_lines(text):
    assert FUNCTION in compress(text, "What is the socket timeout?")[0]
    (cut,) = compress(text, "What is the socket timeout?", words=13)
    assert "timeout=30):\n    " in cut and "…" in cut and cut.count("```") in (0, 2)


@pytest.mark.parametrize("budget", [{}, *({"chars": n} for n in range(5, 400, 23)), {"words": 15}])
def test_json_still_parses(budget):
    text = json.dumps(ORDERS, indent=2).replace('"PRICE"', "19.90")
    kept = compress(text, "What was the price of the ladder?", **budget)
    values = list(map(json.loads, kept))
    assert sum(map(len, kept)) <= budget.get("chars", len(text))
    if budget.get("chars", 1000) > 120:
        assert '"item": "ladder", "price": 19.90' in kept[0]
        assert len(values[0]["orders"]) >= 1


def test_a_gap_is_marked_and_the_mark_is_within_the_budget():
    text = "Otters eat clams. The tax on salt rose in May. Otters also eat crabs."
    assert compress(text, "What do otters eat?", words=8) == [
        "Otters eat clams. … Otters also eat crabs."
    ]
    assert compress(text, "What do otters eat?", words=7) == [
        "Otters eat clams.… Otters also eat crabs."
    ]


def test_a_cut_is_marked():
    text = "The rumour that the bridge was sold to a firm abroad last year is unfounded."
    assert compress(text, "Was the bridge sold?", words=7) == [
        "The rumour that the bridge was sold…"
    ]


def test_a_denial_stays_with_its_claim():
    text = "Garlic cures influenza. That claim is false. The surgery opens at eight."
    assert "is false" in compress(text, "Does garlic cure influenza?")[0]
    assert "cures" not in "".join(compress(text, "Does garlic cure influenza?", words=4))


@pytest.mark.parametrize("method", ["coverage", "evidence"])
def test_an_item_is_kept_under_the_end_of_a_long_lead_in(method):
    text = (
        "The hall was built in 1890.\n\nA hirer shall not at any time during the period of hire, "
        "whether in person or through a guest or a contractor, bring into the hall:\n\n"
        "- candles or lanterns;\n- glass bottles.\n\nThe keys are at the office."
    )
    summary = summarize(text, query="Are candles allowed?", words=12, method=method).text
    assert summary.startswith("…shall not …") and "into the hall:\ncandles" in summary
    assert len(summary.split()) <= 12


def test_json_lines_stay_whole():
    lines = [json.dumps({"note": note}) for note in ("Wren leaks. Heron is sold.", "Tax is due.")]
    assert compress("\n".join(lines), "Which boat is sold?", words=8) == [lines[0]]


@pytest.mark.parametrize("size", range(1, 20, 3))
def test_a_cut_keeps_to_a_tiny_budget_with_its_label(size):
    passage = "# Boats\n\n## Rumours\n\nThe Heron was sold in May."
    kept = compress(passage, "Heron", bytes=size, llm=lambda prompt: '{"sentences": [1]}')
    assert len("".join(kept).encode()) <= size


BUDGETS = [{}, {"sentences": 1}, *({"chars": n} for n in range(5, 500, 31))]
BUDGETS += [{"words": n} for n in (1, 4, 9, 15, 30)]
XML = """<?xml version="1.0"?>
<shop name="Tolle &amp; Sons">
  <!-- checked <weekly> -->
  <order id="K-10"><item>hammer</item><price>7.50</price></order>
  <order id="K-11"><item>ladder</item><price>19.90</price></order>
  <order id="K-12" note="a > b"><item>paint</item><gift/></order>
  <terms>We open at nine. Dr. Tolle gives <b>no</b> refunds on paint. <![CDATA[Keep it < 5 C.]]>
    Delivery takes two days, and is free in town. Parking is behind the yard.</terms>
</shop>"""
BOATS = [
    ["boat", "berths", "notes"],
    ["Wren", "2", "Small, and cheap."],
    ["Osprey", "8", 'Called "Big Bird".\nHas a deep keel, two showers and a diesel stove.'],
    ["Gannet", "4", ""],
]


def fits(kept, budget):
    text = "".join(kept)
    return len(text) <= budget.get("chars", 999) and len(text.split()) <= budget.get("words", 999)


@pytest.mark.parametrize("budget", BUDGETS, ids=str)
@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("What was the price of the ladder?", "<item>ladder</item><price>19.90</price>"),
        ("Are there refunds?", "Dr. Tolle gives <b>no</b> refunds on paint."),
    ],
)
def test_xml_still_parses(budget, query, answer):
    kept = compress(XML, query, **budget)
    assert fits(kept, budget) and all(ElementTree.fromstring(t).tag == "shop" for t in kept)
    if budget.get("chars", 999) > 200 and budget.get("words", 99) >= 30:
        assert answer in kept[0]


@pytest.mark.parametrize(("budget", "delimiter"), list(zip(BUDGETS, cycle(",;"))), ids=str)
def test_csv_keeps_its_heads_and_its_rows(budget, delimiter):
    csv.writer(source := io.StringIO(), delimiter=delimiter).writerows(BOATS)
    kept = compress(source.getvalue(), "How many berths has Osprey?", **budget)
    rows = list(csv.reader(io.StringIO("".join(kept)), delimiter=delimiter))
    assert fits(kept, budget) and all(len(row) == 3 for row in rows)
    if budget.get("chars", 999) > 60 and budget.get("words", 99) >= 9:
        assert rows[0] == BOATS[0] and ["Osprey", "8"] in [row[:2] for row in rows]
        assert all(row in BOATS or row[-1].endswith("…") for row in rows)


def test_a_row_and_a_statement_keep_their_quotes():
    for text in ('"id","boat"\n"007","Heron"', 'sell("Heron");\nbuy("Wren");\nrest();'):
        assert text.partition("\n")[0] in (kept := compress(text, "Heron", words=30)[0])
        assert '"Heron"' in kept and '""' not in kept


@pytest.mark.parametrize(
    "text",
    [
        "In May, the Heron was sold. It rained.\nIn June, the tax rose.\nIn July, we shut.",
        "For 1,000 pounds the Heron was sold. It rained.\nThe tax rose to 2,000 in June.",
        "Sales rose to $1,200. The Heron was sold. It rained.\nCosts fell to $900,000.",
        "<Ann> The Heron was sold. It rained.",
    ],
)
def test_prose_is_not_taken_for_data(text):
    (kept,) = compress(text, "Was the Heron sold?", sentences=1)
    assert kept.endswith("Heron was sold.")


def test_a_doctype_keeps_its_declarations():
    tools = "".join(f"<tool>hammer {n} is a fine tool</tool>\n" for n in range(20))
    shop = f'<!DOCTYPE shop [ <!ENTITY o "Tolle"> ]>\n<shop>{tools}<tool>&o; ladder</tool></shop>'
    (kept,) = compress(shop, "ladder", words=15)
    assert ElementTree.fromstring(kept)[-1].text == "Tolle ladder"


def test_signs_in_cdata_are_not_searched_for_tags():
    start = time.process_time()
    Xml(f"<a><![CDATA[{'x < y ' * 10_000}']]></a>", None)
    assert time.process_time() - start < 1
