from email.message import EmailMessage

import pytest
from formats import read

from spacy_summ import SummarizerError, summarize

QUESTION = "Is the café’s stock count still set for 8 April?"
ANSWER = "The count is now set for 22 April, because the scanners won’t arrive before then."
ON = "On Mon, 4 Mar 2024 at 16:40, Zoë Lee <zoe@example.org> wrote:"
REPLY = f"{ANSWER}\n\nKind regards,\nBo\n\n{ON}\n> {QUESTION}\n"
ZOE, BO = ("Zoë Lee", "2024-03-04T16:40:00"), ("Bo Chan", "2024-03-05T09:00:00")


def message(body, sender="Bo Chan", day="5 Mar 2024 09:00", subject="Re: Count", **content):
    found = EmailMessage()
    found["From"], found["Subject"] = f"{sender} <a@example.org>", subject
    found["Date"] = f"{day} +0000"
    found.set_content(body, **content)
    return found


def first():
    return message(QUESTION, "Zoë Lee", "4 Mar 2024 16:40", "Count")


def written(document):
    turns = (block for block in document.blocks if block.kind == "turn")
    return [(b.speaker, b.date, document.text[b.start : b.end]) for b in turns]


def mbox(*messages):
    return b"".join(
        b"From a@example.org Mon Mar  4 16:40:00 2024\n%b\n" % bytes(m) for m in messages
    )


@pytest.mark.parametrize(
    "content",
    [
        {"cte": "quoted-printable"},
        {"cte": "base64"},
        {"charset": "cp1252", "cte": "8bit"},
        {"subtype": "html"},
    ],
)
def test_a_reply_in_any_encoding(content):
    html = f"""<div>{ANSWER}</div><div>Kind regards,<br>Bo</div>
<div>{ON.replace("<", "&lt;")}</div><blockquote><div>{QUESTION}</div></blockquote>"""
    document = read("eml", bytes(message(html if "subtype" in content else REPLY, **content)))
    assert written(document) == [(*BO, ANSWER), (*ZOE, QUESTION)]
    assert (document.title, document.date) == ("Count", BO[1])
    assert summarize(document.to_dict(), words=20).text == f"Bo Chan: {ANSWER}"


def test_spaces_after_a_soft_line_break():
    data = bytes(message(REPLY, cte="quoted-printable"))
    assert b"=\n" in data and read("eml", data.replace(b"=\n", b"= \n")) == read("eml", data)


def test_a_mailbox_is_in_order_with_each_message_once():
    document = read("mbox", mbox(message(REPLY), first()))
    assert written(document) == [(*ZOE, QUESTION), (*BO, ANSWER)]
    assert document.text.count("8 April") == 1 and "wrote" not in document.text


def test_each_thread_is_a_section():
    other = message("From Monday the gate is locked.", day="4 Mar 2024 17:00", subject="Gate")
    document = read("mbox", mbox(first(), other, message(REPLY)))
    found = summarize(document.to_dict(), sentences=3).sentences
    assert [s.section for s in found] == ["Count", "Count", "Gate"]


def test_text_around_a_picture_and_a_forwarded_message():
    outer = message("Look at this.")
    outer.add_attachment(b"\x89PNG", "image", "png", disposition="inline")
    outer.add_attachment("It shows the shelf.", disposition="inline")
    outer.add_attachment("1,2,3", filename="counts.txt")
    outer.add_attachment(first())
    expected = [(*ZOE, QUESTION), (*BO, "Look at this."), (*BO, "It shows the shelf.")]
    assert written(read("eml", bytes(outer))) == expected


def test_an_encrypted_message_is_named():
    with pytest.raises(SummarizerError, match="encrypted"):
        read("eml", "From: a@example.org\nContent-Type: application/pkcs7-mime\n\nMIAG")


@pytest.mark.parametrize("kind", ["multipart/mixed; boundary=b{0}\n\n--b{0}", "message/rfc822\n"])
@pytest.mark.filterwarnings("ignore:.*has no date")
def test_parts_may_nest_as_deep_as_the_limit(kind):
    def nested(depth):
        parts = "".join(f"Content-Type: {kind.format(n)}\n" for n in range(depth))
        return f"From: a@example.org\n{parts}\n{ANSWER}\n"

    assert ANSWER in read("eml", nested(100)).text
    with pytest.raises(SummarizerError, match="limit of 100 levels"):
        read("eml", nested(101))


def test_one_bad_message_does_not_spoil_a_mailbox():
    bad = b"From: a@example.org\nContent-Type: application/pkcs7-mime\n\nMIAG\n"
    with pytest.warns(UserWarning, match="Left out 1 message.*message 1 has an encrypted"):
        assert written(read("mbox", mbox(bad, first()))) == [(*ZOE, QUESTION)]


@pytest.mark.parametrize("encoding", ["quoted-printable", "base64"])
def test_lines_that_were_padded_on_the_way(encoding):
    padded = bytes(message(ANSWER, cte=encoding)).replace(b"\n", b" \n").replace(b"\n \n", b"\n\n")
    assert ANSWER in read("eml", padded).text


@pytest.mark.parametrize(
    "header",
    [
        "Lähettäjä: Zoë Lee <z@example.org>\nLähetetty: 4. maaliskuuta 2024 16.40\nAihe: Count",
        "---Eredeti üzenet---\nFeladó: Zoë Lee\nKüldve: 2024. március 4. 16:40\nCímzett: Bo Chan",
        "发件人： Zoë Lee <z@example.org>\n发送时间： 2024年3月4日 16:40\n主题： Count",
        "W dniu 4.03.2024 o 16:40, Zoë Lee <z@example.org> pisze:",
        "ma 4. maalisk. 2024 klo 16.40 Zoë Lee (z@example.org) kirjoitti:",
    ],
)
def test_a_header_in_any_language_starts_a_message(header):
    found = written(read("eml", bytes(message(f"{ANSWER}\n\n{header}\n\n{QUESTION}"))))
    assert [(who, text) for who, _, text in found] == [(BO[0], ANSWER), (ZOE[0], QUESTION)]


@pytest.mark.parametrize(
    "time", ["01:00 PST", "10:00 CET", "18:00:00 JST", "17:00 +0800 (GMT+08:00)", "09:00 UT"]
)
def test_a_date_in_any_zone(time):
    assert read("eml", f"From: a@example.org\nDate: Tue, 5 Mar 2024 {time}\n\nYes.").date == BO[1]


def test_a_bad_date_costs_only_the_order():
    undated = b"From: Bo Chan <b@example.org>\nDate: soon\nSubject: Count\n\nIt is off.\n"
    with pytest.warns(UserWarning, match="message 1 has no date"):
        assert [who for who, *_ in written(read("mbox", mbox(undated, first())))] == [BO[0], ZOE[0]]


def test_a_line_of_the_body_is_no_envelope():
    body = "The gate is new.\n\nFrom May it is locked.\nDate: 4 May, at 9:00"
    document = read("mbox", mbox(message(body)))
    assert document.title == "Count" and "From May it is locked." in document.text


@pytest.mark.parametrize("delsp, gap", [("yes", "  "), ("no", " ")])
def test_flowed_text(delsp, gap):
    head = f"From: a@example.org\nContent-Type: text/plain; format=flowed; delsp={delsp}\n\n"
    document = read("eml", f"{head}The loss is{gap}\n > 5% a week.\n\n >9% would be worse.\n")
    assert [text for *_, text in written(document)] == [
        "The loss is > 5% a week.",
        ">9% would be worse.",
    ]


def test_a_stray_byte():
    data = bytes(message(f"{QUESTION} It costs #4.", cte="8bit")).replace(b"#", b"\xa3")
    with pytest.warns(UserWarning, match="not in its encoding"):
        assert f"{QUESTION} It costs £4." in read("eml", data).text


def test_html_is_read_where_the_plain_part_lacks_something():
    rows = "<tr><th>Aisle<th>Counter<tr><td>North<td>Ada<tr><td>South<td>Ravi"
    for plain in ("Open this in a browser.", f"{ANSWER}\nAisle Counter North Ada South Ravi"):
        mail = message(plain)
        mail.add_alternative(f"<p>{ANSWER}<table>{rows}</table>", subtype="html")
        document = read("eml", bytes(mail)).to_dict()
        assert ANSWER in document["text"]
        answer = summarize(document, query="Who counts the south aisle?", sentences=1).text
        assert "Ravi" in answer and "Ada" not in answer


@pytest.mark.parametrize("reply, is_kept", [("No, wait.", True), ("Thanks, Zoë!", False)])
def test_a_short_reply_is_told_with_what_it_answers(reply, is_kept):
    quoted = f"{ANSWER} The night shift will count the cold store. Each aisle needs two people."
    document = read("eml", bytes(message(f"{reply}\n\n{ON}\n> {quoted}"))).to_dict()
    text = summarize(document, words=24).text
    assert (reply in text) == is_kept and "Zoë Lee: " in text
