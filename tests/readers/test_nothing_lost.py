"""Every word of generated talk and prose is in the text, under the one who said it."""

import random
import textwrap
from email.message import EmailMessage

import pytest

import spacy_summ

WORDS = [
    "the",
    "a",
    "we",
    "From",
    "NOTE",
    "café",
    "Über",
    "1,250",
    "5%",
    ">3",
    "-4",
    "R&D",
    "x<y",
    "«so»",
    "東京",
    "$9",
    "it's",
    "and",
    "of",
    "pump",
    "valve",
]
NAMES = ["Ann Lee", "Bo", "Karim T.", "Zoë O’Neil", "+44 7700 900123", "田中"]


def speeches(rng):
    names = rng.sample(NAMES, 3) * 2
    return [(n, f"We {' '.join(rng.choices(WORDS, k=30))} w{i}.") for i, n in enumerate(names)]


def vtt(said, rng):
    def cue(i, name, text):
        text = textwrap.fill(text.replace("&", "&amp;").replace("<", "&lt;"), rng.randint(30, 90))
        return f"NOTE {i}\n\nid{i}\n0{i}:00.000 --> 0{i}:09.000\n<v {name}>{text}</v>\n\n"

    return "WEBVTT\n\n" + "".join(cue(i, *pair) for i, pair in enumerate(said))


def srt(said, rng):
    cue = "{0}\n00:0{0}:00,000 --> 00:0{0}:09,000\n{1}: {2}\n\n"
    return "".join(cue.format(i, *pair) for i, pair in enumerate(said))


def mbox(said, rng):
    source = ""
    for i, (name, text) in enumerate(said):
        mail = EmailMessage()
        mail["From"], mail["Date"] = f'"{name}" <a@example.org>', f"4 Mar 2024 09:0{i} +0000"
        subtype = rng.choice(["plain", "html"])
        text = text.replace("&", "&amp;").replace("<", "&lt;") if subtype == "html" else text
        mail.set_content(text, subtype=subtype, cte=rng.choice(["base64", "quoted-printable"]))
        source += f"From a@example.org Mon Mar  4 09:00:00 2024\n{mail.as_string()}\n"
    return source


def txt(said, rng):
    stamp = rng.choice(["", "[00:01:05] ", "04/03/2024, 09:41 - "])
    return "".join(f"{stamp}{name}: {text}\n" for name, text in said)


@pytest.mark.parametrize("write", [vtt, srt, mbox, txt])
def test_each_word_stays_with_its_speaker(write, tmp_path):
    path = tmp_path / f"talk.{write.__name__}"
    for rng in map(random.Random, range(25)):
        said = speeches(rng)
        path.write_text(write(said, rng), "utf-8", newline=rng.choice(["\n", "\r\n"]))
        document = spacy_summ.read(path)
        turns = [block for block in document["blocks"] if block["kind"] == "turn"]
        spans = [(b["speaker"], b["start"] + b.get("mark", 0), b["end"]) for b in turns]
        words = [(name, w) for name, a, b in spans for w in document["text"][a:b].split()]
        assert words == [(name, word) for name, text in said for word in text.split()]


def test_each_word_of_plain_text_is_in_a_sentence(tmp_path):
    path = tmp_path / "prose.txt"
    for rng in map(random.Random, range(25)):
        paragraphs = [textwrap.fill(text, rng.randint(40, 200)) for _, text in speeches(rng)]
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16"])
        path.write_text("\n\n".join(paragraphs), encoding, newline=rng.choice(["\n", "\r\n"]))
        sentences = spacy_summ.summarize(spacy_summ.read(path)).scores
        kept = "".join(sentence.text for sentence in sentences)
        assert "".join(kept.split()) == "".join("".join(paragraphs).split())
