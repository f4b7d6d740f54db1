import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sottovoce.audio.timeline import RATE, Span
from sottovoce.errors import SottovoceError
from sottovoce.speakers.annotations import FORMATS, read_turns, turns_text
from sottovoce.speakers.turns import Turn, renumbered

LENGTH = 100 * RATE
TURNS = [Turn(Span.from_seconds(*times), who) for *times, who in [(0.5, 2, 0), (2, 4.25, 1), (5, 6, 0)]]
LABELS = st.text(max_size=12) | st.sampled_from(["Speaker", "silence", "a b", "A_b", "<NA>", "1", 'item [1]: "x"'])


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("annotations")

    def read(text, suffix, encoding="utf-8"):
        path = folder / f"turns{suffix}"
        path.write_bytes(text.encode(encoding))
        return read_turns(path, LENGTH)

    return read


def short_textgrid(**tiers):
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", 0, 100, "<exists>", len(tiers)]
    for name, rows in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', 0, 100, len(rows)]
        lines += [field for start, end, text in rows for field in (start, end, f'"{text}"')]
    return "".join(f"{line}\n" for line in lines)


@pytest.mark.parametrize("suffix", FORMATS)
@given(st.sets(st.integers(0, LENGTH), min_size=2, max_size=12), st.lists(LABELS, min_size=3, max_size=3), st.data())
def test_turns_come_back_as_they_were_written(read, suffix, edges, labels, data):
    step = 16 if suffix == ".eaf" else 1  # ELAN counts in milliseconds
    edges = sorted({0, RATE} | {edge // step * step for edge in edges})
    spans = [Span(*pair) for n, pair in enumerate(pairwise(edges)) if n == 0 or data.draw(st.booleans())]
    turns = list(renumbered(Turn(span, data.draw(st.integers(0, 2))) for span in spans))
    assert read(turns_text(turns, labels, LENGTH, suffix), suffix) == turns


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(1, 20), st.sampled_from("abc")), min_size=1, max_size=8))
def test_overlapping_turns_come_in_apart_and_cover_the_same_time(read, rows):
    turns = read("".join(f"{start}\t{start + length}\t{name}\n" for start, length, name in rows), ".txt")
    assert all(one.span.end <= other.span.start for one, other in pairwise(turns))
    seconds = {at for turn in turns for at in range(turn.span.start // RATE, turn.span.end // RATE)}
    assert seconds == {at for start, length, _ in rows for at in range(start, start + length)}


def test_an_interruption_keeps_its_time(read):
    turns = read("0\t9\tA\n3\t4\tB\n", ".txt")
    assert [(t.span.start // RATE, t.span.end // RATE, t.speaker) for t in turns] == [(0, 3, 0), (3, 4, 1), (4, 9, 0)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("suffix", [".rttm", ".TextGrid", ".txt"])
def test_encodings_line_ends_and_the_suffix_case_do_not_matter(read, suffix, newline, encoding):
    text = turns_text(TURNS, ["Ärztin", "患者"], LENGTH, suffix).replace("\n", newline)
    assert read(text, suffix.upper(), encoding) == TURNS


A, B = [(0.5, 2, "how are you"), (5, 6, "I see")], [(2, 4.25, "tired")]
WHO = [(0.5, 2, "Dr"), (2, 4.25, "Zoë"), (4.25, 5, ""), (5, 6, "dr")]


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".TextGrid", short_textgrid(doctor=A, patient=B, notes=[(0, 100, "")])),
        (".txt", '"0.5"\t"2"\t"Zoe\u0308"\n2;4,25;B\n"5"\t"6"\t"Zoë"\n'),
        (".TextGrid", short_textgrid(Mary=WHO)),
        (".TextGrid", short_textgrid(words=sorted(A + B), Speaker=WHO)),
        (".txt", "Visit one\n\n5,0\t6,0\tDr  A\n\\\t100\t4000\n0,5\t2\tdr a \n2 4.25 B\n7\t7\tnote\n"),
        (
            ".rttm",
            ";; turns\nSPKR-INFO f 1 <NA> <NA> <NA> unknown 1 <NA>\nSPEAKER f 1 .5 1.5 <NA> <NA> 1\n"
            "speaker\tf\t1\t2\t2.25\t<NA>\t<NA>\t2\t0.93\t<NA>\nSPEAKER f 1 5 1 <NA> <NA> 1 <NA>\n",
        ),
    ],
)
def test_files_as_people_make_them(read, suffix, text):
    assert read(text, suffix) == read(text, suffix, "utf-16") == TURNS


def test_elan_tiers_that_depend_on_another_are_not_speakers(read):
    words = """<TIER TIER_ID="words" PARENT_REF="A"><ANNOTATION>
        <ALIGNABLE_ANNOTATION TIME_SLOT_REF1="ts1" TIME_SLOT_REF2="ts2"/></ANNOTATION></TIER>"""
    text = turns_text(TURNS, "AB", LENGTH, ".eaf").replace("<LINGUISTIC_TYPE ", words + "<LINGUISTIC_TYPE ")
    assert read(text, ".eaf") == TURNS


@pytest.mark.parametrize(
    ("suffix", "text", "cause"),
    [
        (".docx", "", "Use one of"),
        (".txt", "", "no turns"),
        (".txt", "0\t2000\tA\n", "recording ends at 1:40"),
        (".txt", "5\t2\tA\n", "at 5 s"),
        (".txt", "0\t1\tA\n0:01\t0:02\tB\n", "Line 2"),
        (".txt", "0\t1\tA\nn/a\t2\tB\n", "Line 2"),
        (".txt", "0\t1\tA\n1\t2\t\n", "line 2 is empty"),
        (".txt", "".join(f"{n}\t{n + 1}\tword {n}\n" for n in range(7)), "7 speakers"),
        (".rttm", "SPEAKER f 1 nan 1 <NA> <NA> A\n", "Line 1"),
        (".rttm", "SPEAKER f 1 0 1 <NA> <NA> A\nSPEAKER g 1 2 1 <NA> <NA> A\n", "2 recordings"),
        (".TextGrid", "ooBinaryFile", "Praat"),
        (".TextGrid", short_textgrid(words=A), "speakers or words"),
        (".TextGrid", short_textgrid(words=A, phones=A), "same time"),
        (".TextGrid", turns_text(TURNS, "AB", LENGTH, ".TextGrid").split("item [2]")[0], "whole"),
        (".eaf", "<ANNOTATION_DOCUMENT>", "ELAN"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(read, suffix, text, cause):
    with pytest.raises(SottovoceError, match=cause):
        read(text, suffix)


def test_an_elan_export_tells_nothing_of_when_or_where_it_was_made():
    text = turns_text(TURNS, "AB", LENGTH, ".eaf")
    assert 'AUTHOR="" DATE="1970-01-01T00:00:00Z"' in text
    assert "MEDIA" not in text


def test_the_window_can_import_it_without_torch():
    code = "import sys, sottovoce.speakers.annotations; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
