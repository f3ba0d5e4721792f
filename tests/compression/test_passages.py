"""What `compress` keeps is still well-formed. All texts are model-written."""

import json

import pytest

from spacy_summ import compress, summarize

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
