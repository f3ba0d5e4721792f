import pytest
from formats import read

from spacy_summ import SummarizerError, summarize

CUES = [
    (1, 4, "Ann Lee", "The pump failed on Tuesday"),
    (4, 6, "Ann Lee", "&amp; flooded the cellar. It took"),
    (6, 7, "Bo Chan", "Mm-hmm."),
    (6, 9, "Ann Lee", "two days to dry."),
    (9, 12, "Ann Lee", "We lost the archive."),
    (13, 15, "Bo Chan", "I will order <i>a new one</i>."),
]
LAYOUTS = {
    "teams": "a1b2/{n}-0\n00:00:{a:02}.000 --> 00:00:{b:02}.000\n<v {name}>{text}</v>\n\n",
    "zoom": "{n}\n00:00:{a:02}.000 --> 00:00:{b:02}.000\n{name}: {text}\n\n",
    "noted": "00:{a:02}.000 --> 00:{b:02}.000 align:start\n<v.loud {name}>{text}\n\nNOTE ok\n\n",
    "srt": "{n}\r\n00:00:{a:02},000 --> 00:00:{b:02},000\r\n{name}: {text} [coughs]\r\n",
}


def captions(layout):
    cues = (
        LAYOUTS[layout].format(n=n, a=a, b=b, name=name, text=text)
        for n, (a, b, name, text) in enumerate(CUES, 1)
    )
    return "WEBVTT\n\n" * (layout != "srt") + "".join(cues)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_cues_become_sentences_with_speakers_and_times(layout):
    document = read("vtt", captions(layout)).to_dict()
    found = summarize(document, ratio=1).sentences
    assert [(s.speaker, s.time, s.text) for s in found] == [
        ("Ann Lee", 1, "The pump failed on Tuesday & flooded the cellar."),
        ("Ann Lee", 4, "It took two days to dry."),
        ("Bo Chan", 6, "Mm-hmm."),
        ("Ann Lee", 9, "We lost the archive."),
        ("Bo Chan", 13, "I will order a new one."),
    ]
    assert all(document["text"][s.start : s.end] == s.text for s in found)


SPOKEN = [
    "today we are going to fit a new washer to a tap that drips",
    "turn the water off under the sink before you do anything else",
    "the old washer comes out with a small flat screwdriver",
]


def youtube():
    """Seven words a line, each with its time, and a second of silence after a sentence."""
    words, time = [], 0.0
    for sentence in SPOKEN:
        words += [(word, time + 0.3 * i) for i, word in enumerate(sentence.split())]
        time = words[-1][1] + 1.3
    text, before = "WEBVTT\nKind: captions\n\n", " "
    for i in range(0, len(words), 7):
        (first, start), *rest = words[i : i + 7]
        end = words[i + 7][1] if i + 7 < len(words) else time
        timed = first + "".join(f"<00:00:{t:06.3f}><c> {word}</c>" for word, t in rest)
        text += f"00:00:{start:06.3f} --> 00:00:{end - 0.01:06.3f}\n{before}\n{timed}\n\n"
        before = " ".join(word for word, _ in words[i : i + 7])
        text += f"00:00:{end - 0.01:06.3f} --> 00:00:{end:06.3f}\n{before}\n \n\n"
    return text


def test_rolling_captions_are_read_once_and_cut_at_pauses():
    document = read("vtt", youtube())
    assert document.text.split("\n\n") == SPOKEN
    assert [block.time for block in document.blocks] == [0, 5.2, 9.8]


def srt(*texts):
    return "".join(
        f"{n}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{text}\n\n"
        for n, text in enumerate(texts)
    )


def test_lines_that_grow_are_read_once():
    assert read("srt", srt("we need", "we need more\nsand", "sand")).text == "we need more sand"


def test_a_colon_or_a_number_is_only_speech():
    found = read("srt", srt("Remember: the code is", "42", "and no other.", "- Yes.\n- No."))
    assert found.text == "Remember: the code is 42 and no other.\n\nYes.\n\nNo."


def test_endless_speech_is_cut_into_units():
    found = read(
        "srt", srt(*(f"and then we saw bird number {n} on the far side" for n in range(50)))
    )
    assert all(5 < len(unit.split()) < 40 for unit in found.text.split("\n\n"))


def test_an_editors_addition_is_no_sound():
    cue = "[door closes] We ship on [March 3] to [coughs] the client. [phone rings]"
    text = read("vtt", f"WEBVTT\n\n00:01.000 --> 00:04.000\n{cue}\n").to_dict()["text"]
    assert " ".join(text.split()) == "We ship on [March 3] to the client."


def spoken(suffix, source):
    sentences = summarize(read(suffix, source).to_dict(), ratio=1).sentences
    return [(sentence.speaker, sentence.text) for sentence in sentences]


@pytest.mark.parametrize(
    "name", ["Jo R.", "+1 555 0100", "iPad of the chair", "(Guest) Jo", "Will"]
)
def test_an_odd_name_is_still_someone_else(name):
    cues = srt("Ann: We agree.", "Bo: We do.", "Ann: Good.", f"{name}: I object.")
    assert spoken("srt", cues)[-1] == (name, "I object.")


@pytest.mark.parametrize(
    "cues",
    [
        ["<v Ann>I paid.</v>", "Nobody saw it."],
        ["<v Ann>I paid.", "Nobody saw it."],
        ["<v.loud Ann>I paid.</v> Nobody saw it."],
        ["ANN: I paid.", "[Narrator] Nobody saw it."],
    ],
)
def test_a_voice_ends(cues):
    assert [text for speaker, text in spoken("vtt", srt(*cues)) if speaker] == ["I paid."]


def test_notes_and_times_are_no_words():
    cues = srt("\nNOTE ask Bo\nabout it", "<c>Un</c><00:01.200><c>paid</c> 1<00:01.600>5 times.")
    assert read("vtt", "WEBVTT\n\nNOTE draft\n\n" + cues).text == "Unpaid 15 times."


def test_text_without_a_cue_is_refused():
    with pytest.raises(SummarizerError, match="no cue"):
        read("vtt", "WEBVTT\n\nWe ship on Monday.\n")
