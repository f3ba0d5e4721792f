import pytest

from spacy_summ import summarize
from spacy_summ.structure.transcripts import turns

SAID = [
    ("Ann Lee", 3, "We lost four hundred accounts on Tuesday."),
    ("Bo Chan", 65, "I found the cause: an empty field."),
    ("Ann Lee", 70, "Can you patch it by Friday?"),
    ("Bo Chan", 128, "Yes, I will."),
]


def written(layout):
    clocks = [f"{time // 60}:{time % 60:02}" for _, time, _ in SAID]
    return "".join(layout.format(n=n, c=c, t=t) for (n, _, t), c in zip(SAID, clocks))


def said(text):
    found = turns(f"Before.{text}After.", 7, 7 + len(text))
    return found and [
        (b.speaker, b.time, text[b.start + b.mark - 7 : b.end - 7])
        for b in found
        if b.kind == "turn"
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "layout",
    [
        "{n}: {t}\n",
        "{n}:\n{t}\n\n",
        "[{c}]\xa0{n}:\xa0{t}\n",
        "**{n}:** {t}\n\n",
        "{n} (Billing team): {t}\n",
        "[3/4/24, 9:41 AM] {n}: {t}\n",
        "[00:{c}] {n}: {t}\n",
        "{c} {n}: {t}\n",
        "\x1b[2m[{c}]\x1b[0m \x1b[1;32m{n}\x1b[0m: {t}\n",
        "\x1b[32m{n}:\x1b[0m {t}\n",
        "{n} ({c}):\n{t}\n\n",
        "{n}: [{c}] {t}\n",
        "{c}\n\n{n}: {t}\n",
        "{n}   {c}\n{t}\n\n",
        "[{n}] 0:{c}\n{t}\n\n",
        "0:{c}.0 --> 0:9:9.5\n{n}\n{t}\n",
        "{n}\n\n{t}\n\n",
        "{n} -- Chief Financial Officer\n\n{t}\n\n",
        "{n}\nChief Financial Officer\n{t}\n",
    ],
)
def test_each_layout_gives_the_same_turns(layout, line_end):
    text = "Weekly billing call\nDate: 4 March 2024\n\n" + written(layout)
    expected = [(name, time if "{c}" in layout else None, words) for name, time, words in SAID]
    assert said(text.replace("\n", line_end)) == expected


def test_a_turn_goes_on_over_wraps_paragraphs_and_notes():
    text = written("{n}: {t}\n") + "Ann Lee: One thing\nmore.\n\n[laughs]\n\nNote: it is late."
    assert said(text)[4:] == [
        ("Ann Lee", None, "One thing\nmore."),
        ("Ann Lee", None, "Note: it is late."),
    ]


def test_what_follows_a_label_on_its_line_is_no_title():
    assert said("Grad G: It's a\n" + written("{n}: {t}\n"))[0] == ("Grad G", None, "It's a")


def test_an_earnings_call():
    text = (
        "Acme Q3 Earnings Call\n\nCall Participants\n\nAnn Lee -- Chief Executive Officer\n\n"
        "Prepared Remarks:\n\nOperator\n\nThank you for standing by.\n\n"
        "Ann Lee -- Chief Executive Officer\n\nOur revenue rose 8%.\n\nWe expect more.\n\n"
        "Questions & Answers:\n\nOperator\n\nOur first question is from Bo Chan.\n\n"
        "Bo Chan -- Bank -- Analyst\n\nCan you talk about margins?"
    )
    assert said(text)[2][2] == "We expect more."
    speakers = [name for name, _, _ in said(text)]
    assert speakers == ["Operator", "Ann Lee", "Ann Lee", "Operator", "Bo Chan"]


PROSE = "The barrier gave way on Monday, and the council has ordered a new one.\n\n"


@pytest.mark.parametrize(
    "text",
    [
        "Q: Can I return it?\nA: Yes, you can.\nQ: Do I pay?\nA: No, we do.\n",
        "Note: Back up your files.\n\nWarning: You may lose them.\n\nNote: We warned you.\n",
        "Peat: Dead moss.\nFen: A wetland fed by streams.\nBog: A wetland fed by rain.\n",
        "Step 1: You open it.\nStep 2: You close it.\n\n" * 2,
        "Colour: red\nWeight: 4 kg\n\nColour: blue\nWeight: 5 kg\n",
        "Problem: It leaks.\nSolution: Seal it.\nProblem: It hums.\nSolution: Oil it.\n",
        "9:00 Welcome\nCoffee is served.\n10:00 Keynote\nIn the hall.\n11:00 Panel\nIn room two.\n",
        "Flood Damage\n\n" + PROSE + "Next Year\n\n" + PROSE + "Local Views\n\n" + PROSE,
        PROSE * 9 + written("{n}: {t}\n"),
        written("{n}: {t}\n") + PROSE * 9,
    ],
)
def test_what_is_no_transcript(text):
    assert said(text) is None


def test_a_chats_labels_and_a_clients_notices():
    chat = written("0:{c} From {n} to Everyone:\n\t{t}\n") + "\nAnn Lee stopped transcription\n"
    assert said(chat) == SAID


ODD_NAMES = ["Karim T.", "+44 7700 900123", "Iván | ethrex", "Tom Price", "🌻", "4B", "ロボ 2号"]


@pytest.mark.parametrize("name", ODD_NAMES)
@pytest.mark.parametrize(
    "layout",
    ["{n}: {t}\n", "\u200e[04.03.24, 09:41:07] {n}: {t}\n", "4/3/24, 9:41 a. m. - {n}: {t}\n"],
)
def test_an_odd_name_is_still_someone_else(layout, name):
    text = written(layout) + layout.format(n=name, t="I am against it.")
    assert said(text)[3:] == [("Bo Chan", None, SAID[3][2]), (name, None, "I am against it.")]


def test_what_a_chat_adds_is_nobodys():
    layout = "4/3/24, 09:41 - {n}: {t}\n"
    stubs = ['Reacted to "We lost four hun..." with 👍', "Antwort auf „Yes, I will.“", "<Medien>"]
    text = written(layout) + "4/3/24, 09:42 - Ann Lee added Cy\n"
    text += "".join(layout.format(n="Cy", t=stub) for stub in stubs)
    assert said(text) == [(name, None, words) for name, _, words in SAID]


@pytest.mark.parametrize("name", ["<{n}>", "<\x1b[32m{n}\x1b[0m>"])
def test_an_irc_log(name):
    log = written(f"[{{c}}] {name} {{t}}\n").replace(" Lee", "").replace(" Chan", "")
    assert said(log + "[3:00] * Cy has joined\n") == [(n.split()[0], *rest) for n, *rest in SAID]


@pytest.mark.parametrize("layout", ["0:0{0}\n{1}\n", "[0:0{0}] {1}\n", "0:0{0}{0} seconds{1}\n"])
def test_pasted_captions_are_read_across_their_times(layout):
    lines = ["The pump failed on Tuesday and", "flooded the cellar. [Music] It took", "two days."]
    text = "".join(layout.format(3 * i, line) for i, line in enumerate(lines))
    assert [(s.speaker, s.time, s.text) for s in summarize(text, sentences=2).sentences] == [
        (None, 0, "The pump failed on Tuesday and flooded the cellar."),
        (None, 3, "It took two days."),
    ]


def test_a_programme_is_no_captions():
    text = "9:00 Welcome and coffee\n9:30 The year in figures\n10:15 Questions from the floor\n"
    assert "9:30" in summarize(text, ratio=1).text
