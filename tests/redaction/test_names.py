import pytest

from sottovoce.errors import SottovoceError
from sottovoce.redaction.names import parse_names, read_names

NAMES = ["Ann Lee", "José O'Neill", "王小明"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nJosé O'Neill\n王小明\n",
        "\ufeffAnn Lee\r\n\r\n  José\u00a0 O'Neill \r\n王小明",
        "Ann Lee, José O'Neill; 王小明;;ANN LEE",
        '"Ann Lee"\t"Jose\u0301 O\'Neill"\t"王小明"',
        "Names:\n- Patient: Ann Lee\n2. José O'Neill and 王小明",
    ],
)
def test_a_list_reads_the_same_however_it_is_typed(text, tmp_path):
    (tmp_path / "names.txt").write_bytes(text.encode())
    assert read_names(tmp_path / "names.txt") == parse_names(text) == NAMES


def test_an_empty_box_is_no_names():
    assert parse_names(" \n,") == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("José".encode("cp1252"), "UTF-8"),
        ("Ann".encode("utf-16"), "UTF-8"),
        ("Ann".encode("utf-16-le"), "UTF-8"),
        (b"{\\rtf1 Ann}", "UTF-8"),
        (b"\n\n", "no names"),
        (None, "Cannot read"),
    ],
)
def test_a_file_that_would_protect_nobody_is_refused(content, cause, tmp_path):
    if content:
        (tmp_path / "names.txt").write_bytes(content)
    with pytest.raises(SottovoceError, match=cause):
        read_names(tmp_path / "names.txt")
