import subprocess
import sys

import pytest
from spacy.tokens import Doc

from spacy_summ import collect, compress, summarize
from spacy_summ.lang.profile import new_blank, stemmer
from spacy_summ.text.arrays import text_arrays

ENGLISH = "The ferry will stop running in May, because the pier has to be rebuilt before winter. "
SPANISH = "El ferri dejará de funcionar en mayo, porque hay que reconstruir el muelle. "
SENTENCES = {
    "zh": ["渡轮将在五月停运。", "码头必须在冬天之前重建。", "乘客可以改乘公交车。"],
    "ja": [
        "フェリーは五月に運航を止める。",
        "桟橋は冬までに建て直す必要がある。",
        "乗客は代わりにバスを利用できる。",
    ],
    "ko": [
        "여객선은 오월에 운항을 중단한다. ",
        "부두는 겨울 전에 다시 지어야 한다. ",
        "승객들은 대신 버스를 이용할 수 있다.",
    ],
    "th": [
        "เรือข้ามฟากจะหยุดให้บริการตั้งแต่เดือนพฤษภาคมเป็นต้นไป ",
        "ท่าเรือต้องสร้างใหม่ให้เสร็จก่อนถึงฤดูหนาวของปีนี้ ",
        "ผู้โดยสารสามารถใช้รถประจำทางแทนได้โดยไม่เสียค่าใช้จ่าย",
    ],
    "vi": [
        "Phà sẽ ngừng hoạt động vào tháng năm. ",
        "Cầu tàu phải được xây lại trước mùa đông. ",
        "Hành khách có thể đi xe buýt thay thế.",
    ],
}
QUERIES = {"zh": "公交车", "ja": "バス", "ko": "버스는", "th": "รถประจำทาง", "vi": "xe buýt"}


@pytest.mark.parametrize("lang", SENTENCES)
def test_a_language_needs_neither_its_code_nor_its_tokenizer(lang):
    sentences = [sentence.strip() for sentence in SENTENCES[lang]]
    text = "".join(SENTENCES[lang])
    summary = summarize(text, ratio=0.5)
    assert summary.lang == lang and [s.text for s in summary.scores] == sentences
    assert 0 < len(summary.sentences) < 3 and summary.sentences[0].text in sentences
    assert compress([text], QUERIES[lang], sentences=1) == sentences[-1:]


@pytest.mark.parametrize("lang", ["ja", "th"])
def test_tokens_spell_the_text(lang):
    text = " \u0301" + "\n\n".join(SENTENCES[lang]) + "  3.5 km\r\n"
    assert new_blank(lang).make_doc(text).text == text


def test_korean_particles_are_no_part_of_a_term():
    assert {*map(stemmer("ko"), ["승객", "승객이", "승객들은", "승객에게는"])} == {"승객"}


@pytest.mark.parametrize(
    "text",
    [
        "Ciao bella, see you mañana",
        "José García, María Fernández, Jürgen Müller, François Lefèvre",
        "Dx: otitis media, tinea pedis. Rx amoxicillin 500 mg tid prn.",
        SPANISH + ENGLISH * 2,
        SPANISH * 30 + ENGLISH * 120,
        "Our Tokyo office (東京支社) opens Monday.",
    ],
)
def test_short_or_mixed_english_is_english(text):
    assert summarize(text).lang == "en"


@pytest.mark.parametrize("text", [SPANISH, SPANISH.upper(), ENGLISH * 4 + SPANISH * 30])
def test_most_of_the_text_decides(text):
    assert summarize(text).lang == "es"


def test_english_does_not_load_the_detector():
    texts = [ENGLISH * 3, "Revenue up 5%. Net income $3m. Dividend unchanged."]
    code = f"import sys, spacy_summ as s; [*map(s.summarize, {texts})]; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "spacy_summ" in modules and "py3langid" not in modules


def test_a_librarys_tokenizer_gets_short_texts_and_keeps_line_breaks():
    def tokenize(text):  # as Sudachi and MeCab do
        assert len(text.encode()) < 49_000
        return Doc(nlp.vocab, words=text.split())

    nlp = new_blank("ko")
    nlp.tokenizer = tokenize
    text = "\n\n".join(SENTENCES["ko"] * 500)
    doc = collect(nlp, text)
    assert doc.text == text
    assert len(text_arrays(doc)) == 500 * len(SENTENCES["ko"])
