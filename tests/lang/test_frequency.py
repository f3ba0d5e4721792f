import pytest
import wordfreq

from spacy_summ.lang.frequency import RARE, general_frequency


@pytest.mark.parametrize(
    ("lang", "written", "listed"),
    [
        ("sr", "река", "reka"),
        ("ro", "şi", "și"),
        ("ar", "كَتَبَ", "كتب"),
        ("fr", "rivie\u0300re", "rivière"),
    ],
)
def test_a_word_is_found_however_its_language_spells_it(lang, written, listed):
    wanted = wordfreq.get_frequency_dict({"sr": "sh"}.get(lang, lang), "small")[listed]
    found = general_frequency([written, listed, "žžqx"], lang)
    assert found.tolist() == [wanted, wanted, RARE]


def test_chinese_needs_no_segmenter():
    common, unknown = general_frequency(["我们", "们我们我"], "zh")
    assert common > unknown == RARE
