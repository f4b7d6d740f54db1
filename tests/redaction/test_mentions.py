import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sottovoce.audio.timeline import Span
from sottovoce.redaction.listed import listed_mentions
from sottovoce.redaction.mentions import Text
from sottovoce.redaction.patterns import shaped_mentions
from sottovoce.speech.transcript import Word


def bracketed(text, mentions):
    inside = {at for mention in mentions for at in range(mention.start, mention.end)}
    inside |= {at for at, c in enumerate(text) if c == " " and {at - 1, at + 1} <= inside}
    return "".join(f"[{c}]" if at in inside else c for at, c in enumerate(text)).replace("][", "")


def plain(marked):
    return re.sub(r"[\[\]]", "", marked)


@pytest.mark.parametrize(
    ("kind", "marked"),
    [
        ("date", "born on [the 14th of March, 1962] in town"),
        ("date", "on [October third nineteen eighty seven] we left"),
        ("date", "it says [06/11/75] here"),
        ("date", "not since [May], or in [2019] either"),
        ("date", "am [3. März 1980] geboren"),
        ("date", "我是[1980年3月5日]出生的"),
        ("age", "she is [94] now"),
        ("age", "he lived to be [a hundred and two]"),
        ("age", "for her [100th] birthday, in her [nineties]"),
        ("number", "ring [555-0147] tonight"),
        ("number", "it is [oh seven seven double oh, nine four one] I think"),
        ("number", "the record is [K73-5528], or extension [412]"),
        ("address", "at [42 Maple Avenue, apartment 3] now"),
        ("address", "that is [SW4 7JR], near here"),
        ("email", "it is [j.harris@gmail.com] now"),
        ("email", "it is [k underscore patel at yahoo dot co dot uk] now"),
        ("name", "spelled [M-E-H-T-A], yes"),
    ],
)
def test_identifiers_with_a_shape_are_found_whole(kind, marked):
    found = list(shaped_mentions(plain(marked)))
    assert bracketed(plain(marked), found) == marked
    assert found[0].kind == kind


@pytest.mark.parametrize(
    "text",
    [
        "I take 100 mg at 7.30, and 2000 milligrams on Friday.",
        "I'm 89, I weigh 95 kilos, and I'm 90% sure that it was 140 over 95.",
        "I may march off. May I? It was a 3 out of 10, for four or five hours.",
        "It cost $25,000, and I walk 10,000 steps. Oh, one or two.",
    ],
)
def test_doses_amounts_and_times_stay(text):
    assert bracketed(text, shaped_mentions(text)) == text


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("Catherine Smythe", "I told [Kathryn] and Mr. [Smith]"),
        ("Dr. José Núñez", "the doctor is [jose nunez]'s friend"),
        ("Mei Ling", "I asked [Mayling] today"),
        ("Rosemary", "I asked [rose marie] today"),
        ("Will", "Will you ask if [Will] will come"),
        ("Mike", "I make tea for [mike]"),
        ("王小明", "我叫[王晓明]今年二十岁"),
        ("Иван", "это [Иван] сказал"),
        ("राहुल", "मैं [राहुल] हूँ"),
    ],
)
def test_listed_names_are_found_by_sound_and_spelling(name, marked):
    text = Text([Word(Span(0, 1), word, 0.9) for word in re.findall(r" ?\S+", plain(marked))])
    common = r"(?i)i|told|and|the|doctor|is|s|friend|asked|today|will|you|ask|if|come|make|tea|for|rose"
    assert bracketed(text.string, listed_mentions(text, [name], lambda word: re.fullmatch(common, word))) == marked


@given(st.lists(st.text(min_size=1, max_size=8), max_size=8), st.lists(st.text(max_size=8), max_size=3))
def test_any_text_and_names_give_places_in_the_text(pieces, names):
    text = Text([Word(Span(0, 1), piece, 0.1) for piece in pieces])
    for mention in (*shaped_mentions(text.string), *listed_mentions(text, names, str.isascii)):
        assert set(text.word_numbers(mention.start, mention.end)) <= set(range(len(pieces)))
