import csv
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sottovoce.corpus.read import read_corpus
from sottovoce.errors import SottovoceError

CLEAN = "path,speaker,sex,sds_index\nvisits/Zoë.wav,P01,f,46.25\nb.wav,P02,m,60\nc.wav,P01,,\n"
EXPECTED = [("visits/Zoë.wav", "P01", "f", 46.25), ("b.wav", "P02", "m", 60), ("c.wav", "P01", "f", None)]


def read(path):
    rows = read_corpus(path)
    return [(r.path.relative_to(path.parent).as_posix(), r.speaker, r.sex, r.label and r.label.total) for r in rows]


def saved(folder, text, encoding="utf-8"):
    (folder / "list.csv").write_bytes(text.encode(encoding))
    return folder / "list.csv"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "sep=;\n" + CLEAN.replace(",", ";").replace("46.25", "46,25"),
        "Mood study, spring 2025\n\n" + CLEAN.replace("\n", "\n,,,\n") + "# checked\n",
        CLEAN.replace("path,speaker,sex,sds_index", "File name,Participant ID,Gender,SDS Index (25-100)"),
        CLEAN.replace(",f,", ",Female,").replace("P01,,", "p01,n/a,NA").replace("visits/", "visits\\"),
        CLEAN + CLEAN,
    ],
)
def test_a_manifest_reads_the_same_however_it_was_saved(tmp_path, text):
    assert read(saved(tmp_path, text)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_marked_encodings(tmp_path, encoding):
    assert read(saved(tmp_path, CLEAN, encoding)) == EXPECTED


def test_a_workbook_with_its_table_on_the_second_sheet(tmp_path):
    def sheet(rows):
        def cell(value):
            return (
                f'<c t="inlineStr"><is><t>{value}</t></is></c>' if isinstance(value, str) else f"<c><v>{value}</v></c>"
            )

        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        return f"<worksheet><sheetData>{body}</sheetData></worksheet>"

    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    sheets = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in (1, 2))
    links = "".join(f'<Relationship Id="r{n}" Type="{kind}/worksheet" Target="worksheets/{n}.xml"/>' for n in (1, 2))
    with zipfile.ZipFile(tmp_path / "list.xlsx", "w") as book:
        top = f'<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{top}</Relationships>")
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{kind}"><sheets>{sheets}</sheets></workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        book.writestr("xl/worksheets/1.xml", sheet([["Notes"]]))
        book.writestr("xl/worksheets/2.xml", sheet([["Study"], ["Path", "Speaker", "PHQ-9"], ["a.wav", 101, 7.5]]))
    assert read(tmp_path / "list.xlsx") == [("a.wav", "101", None, 7.5)]


def test_letter_case_in_a_path_may_differ_from_the_disk(tmp_path):
    (tmp_path / "Visits").mkdir()
    (tmp_path / "Visits" / "A.WAV").touch()
    assert read_corpus(saved(tmp_path, "path\nvisits/a.wav"))[0].path.is_file()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.sampled_from(",;\t"), st.text("ab ,;\"'=é", min_size=1).map(str.strip).filter(bool))
def test_text_stays_as_it_is(tmp_path, separator, text):
    with (tmp_path / "list.csv").open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=separator).writerows([["path", "text", "bdi"], ["a.wav", text, 3]])
    [row] = read_corpus(tmp_path / "list.csv")
    assert (row.text, row.label.total) == (text, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header row with 'path'"),
        ("path,bdi\n", "lists no recordings"),
        ("path,bdi\na.wav,mild", "line 2: 'mild' under bdi is not a number"),
        ("path,bdi\na.wav,12,5", "line 2: it has more cells"),
        ("path,bdi,BDI\na.wav,1,2", "2 columns for bdi"),
        ("path,bdi\n,4", "line 2: it names no recording"),
        ("path,sex\na.wav,1", "line 2: the sex '1' is not clear"),
        ("path,speaker,sex\na.wav,7,f\nb.wav,007,m", "line 3: 7 has another sex"),
        ("path,speaker\na.wav,x\n./a.wav,y", "line 3: a.wav is on an earlier line"),
        ('path,text\na.wav,"well\nb.wav,yes\n', "line 2: a quotation mark is not closed"),
        ("path,patient_speaker\na.wav,0", "line 2: patient_speaker"),
    ],
)
def test_an_ambiguous_manifest_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(SottovoceError, match=cause):
        read_corpus(saved(tmp_path, text))


def test_a_damaged_workbook_is_refused(tmp_path):
    (tmp_path / "list.xlsx").write_bytes(b"PK\3\4 broken")
    with pytest.raises(SottovoceError, match="damaged"):
        read_corpus(tmp_path / "list.xlsx")
