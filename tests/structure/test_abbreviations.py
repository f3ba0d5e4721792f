import pytest

from spacy_summ import summarize


def sentences(text, lang="en"):
    return [sentence.text for sentence in summarize(text, lang=lang).scores]


@pytest.mark.parametrize(
    "lang, parts",
    [
        ("en", ["See Tex. Bus. & Com. Code § 17.46.", "Under Fed. R. Crim. P. 11 it stands."]),
        ("en", ["So held Oak Mfg. Co. v. Roe, 9 F. Supp. 2d 4 (D. Mass. 2001).", "We agree."]),
        ("en", ["It breaks the Act.", "42 U.S.C. § 1983 gives a remedy."]),
        ("en", ["They flew to Paris.", "Flight 370 was late.", "I met Tim.", "20 people came."]),
        ("de", ["Die Klage ist gem. § 253 ZPO zulässig.", "Sie wird abgewiesen."]),
        ("hi", ["प्रो. शर्मा ने कहा कि सड़क बारह कि.मी. लंबी है।", "काम मई में पूरा होगा।"]),
        ("mr", ["डॉ. पाटील यांनी तपासणी केली.", "काम सुरू झाले आहे."]),
    ],
)
def test_an_unlisted_abbreviation_ends_no_sentence(lang, parts):
    assert sentences(" ".join(parts), lang) == parts


def test_a_mark_without_its_space_starts_an_item_and_a_sign_stays():
    text = "Ward round\n-Slept well\n-ve for flu\n-2 kg since Monday\n"
    assert sentences(text) == ["Ward round", "Slept well", "-ve for flu", "-2 kg since Monday"]


@pytest.mark.parametrize("rest, joined", [("Costs fell.", False), ("T otal costs fell.", True)])
def test_a_lone_capital_is_joined_only_in_a_text_with_kerning_gaps(rest, joined):
    text = f"We weigh each load once a week, and\nin the sum P refers to the load.\n\f{rest}"
    assert ("Prefers" in sentences(text)[0]) == joined
