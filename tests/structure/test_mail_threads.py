import pytest

from spacy_summ import summarize
from spacy_summ.structure.dates import iso_date, known_date, shared_orders
from spacy_summ.structure.mail import sender_name, turns

QUESTION = "Can you confirm that the stock count is still set for 8 April?"
ANSWER = "The count is now set for 22 April, because the scanners are late."
SIGNATURE = "Kind regards,\nBo\nWarehouse lead | +1 555 0100\n"
DISCLAIMER = (
    "This e-mail is confidential. If you have received it in\nerror, please notify the sender.\n"
)
TOP = "From: Bo Chan <bo@example.org>\nDate: Tue, 5 Mar 2024 09:12:00 +0100\nSubject: Re: Count\n\n"


def written(text):
    found = turns(f"Before.{text}After.", 7, 7 + len(text))
    return found and [
        (b.speaker, b.date, text[b.start + b.mark - 7 : b.end - 7])
        for b in found
        if b.kind != "furniture"
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "opening",
    [
        "On Mon, 4 Mar 2024 at 16:40, Ann Lee <ann@example.org> wrote:\n> ",
        "On Mon, Mar 4, 2024 at 4:40\u202fPM Ann Lee <\nann@example.org> wrote:\n\n> ",
        "> On Mar 4, 2024, at 4:40 PM, Ann Lee <ann@example.org> wrote:\n>\n> ",
        "On Mon, 4 Mar 2024 at 16:40, Ann Lee <ann@example.org> wrote:\n",
        "Am 2024-03-04 16:40 schrieb Ann Lee:\n> ",
        "-----Original Message-----\nFrom: Lee, Ann [mailto:ann@example.org]\n"
        "Sent: Monday, March 4, 2024 4:40 PM\nTo: Bo Chan\nSubject: Count\n\n",
        "________\nFrom: Ann Lee\n\nSent: 04 March 2024 16:40\n\nSubject: Count\n\n",
        "Ann Lee <ann@example.org>\nMon, Mar 4, 2024, 4:40 PM (1 day ago)\nto me\n\n",
    ],
)
def test_each_client_gives_the_same_turns(opening, line_end):
    text = f"{TOP}Hi Ann,\n\n{ANSWER}\n\n{SIGNATURE}\n{DISCLAIMER}\n{opening}{QUESTION}\n"
    assert written(text.replace("\n", line_end)) == [
        ("Bo Chan", "2024-03-05T08:12:00", ANSWER),
        ("Ann Lee", "2024-03-04T16:40:00", QUESTION),
    ]


def test_a_quote_counts_once_for_its_writer():
    wrapped = QUESTION.replace("count is", "count\n> is")
    first = f"From: Ann Lee <ann@example.org>\nSubject: Count\n\n{QUESTION}\nAnn\n\n"
    found = written(f"{first}{TOP}> {wrapped}\n{ANSWER}\n")
    assert [(name, words) for name, _, words in found] == [
        ("Ann Lee", QUESTION),
        ("Bo Chan", ANSWER),
    ]


def test_answers_between_quotes_are_the_senders():
    text = f"{TOP}Ann Lee wrote:\n> Which day?\nFriday.\n> Which room?\nRoom 4 is booked.\n"
    assert [name for name, _, _ in written(text)] == ["Ann Lee", "Bo Chan"] * 2


def test_a_quote_with_another_figure_is_kept():
    older = ANSWER.replace("22", "15")
    assert written(f"{TOP}{ANSWER}\n\nAnn Lee wrote:\n> {older}\n")[-1][2] == older


@pytest.mark.parametrize(
    "closing",
    [
        "Many thanks\nBo\n\nHead of Stores\nT: 0113 496 0000\nWe make every delivery count.",
        "Best,\nBo\n\nThis email is confidential.",
        "-- \nA proverb that goes on for quite a while.",
        "Sent from my phone",
        "Bo\n" + "_" * 40 + "\nTo leave this list, go to https://example.org/leave",
    ],
)
def test_what_closes_a_message(closing):
    found = written(f"{TOP}Ann, Cy,\n\n{ANSWER}\n\n{closing}")
    assert [words for _, _, words in found] == [ANSWER]


def test_thanks_and_a_postscript_end_nothing():
    text = f"{TOP}Hi Ann, good news.\n\nThanks.\n\n{ANSWER}\n\n{SIGNATURE}\nPS Bring a torch."
    found = [words for _, _, words in written(text)]
    assert found == ["good news.", "Thanks.", ANSWER, "PS Bring a torch."]


@pytest.mark.parametrize(
    "text",
    [
        "From: London\nTo: Paris\nDate: 4 March 2024\n\nThe train leaves at noon.",
        "On 4 March 1890, the poet wrote:\n\nThe sea is calm.",
        "Run it:\n\n>>> print(1)\n1\n",
    ],
)
def test_what_is_no_mail(text):
    assert written(text) is None


@pytest.mark.parametrize(
    "field", ['"Lee, Ann" <a@example.org>', "a@example.org (Ann Lee)", "Ann  Lee", "'Ann Lee' <a>"]
)
def test_sender_names(field):
    assert sender_name(field) == "Ann Lee"


@pytest.mark.parametrize(
    "text, expected",
    [
        ("9999-12-31T23:59:59-05:00", "9999-12-31T23:59:59"),
        ("Wed Jun 05 09:44:23 -0700 2002", "2002-06-05T16:44:23"),
        ("01/25/24 10:00", "2024-01-25T10:00:00"),
        ("25.03.2024", "2024-03-25"),
        ("2024/01/02", "2024-01-02"),
        *((text, None) for text in ["24-03-15", "01/02/2024", "March 3", "2024-02-30", "1e999"]),
    ],
)
def test_dates(text, expected):
    assert known_date(text) == expected


def test_other_dates_settle_the_order():
    assert iso_date("01/02/2024", shared_orders(["01/25/2024", "2024-05-05"])) == "2024-01-02"
    assert known_date("01/02/2024", shared_orders(["01/25/2024", "25/01/2024"])) is None


def test_a_sign_off_in_any_language_and_a_field_after_a_gap():
    text = f"{TOP}To: Ann\n\nDie Inventur ist am 22. April.\n\nMit freundlichen Grüßen\nBo Chan\n"
    assert [words for _, _, words in written(text)] == ["Die Inventur ist am 22. April."]


def test_a_pasted_thread_is_summarized_oldest_first():
    quoted = f"On Mon, 4 Mar 2024 at 16:40, Ann Lee <ann@example.org> wrote:\n> {QUESTION}\n"
    summary = summarize(f"{TOP}{ANSWER}\n\n{SIGNATURE}\n{quoted}", words=32)
    assert [sentence.text for sentence in summary.sentences] == [QUESTION, ANSWER]
