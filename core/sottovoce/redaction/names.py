"""The user's list of names to silence."""

import re
import unicodedata
from pathlib import Path

from sottovoce.errors import SottovoceError

_SEPARATORS = re.compile(r"[\r\n\t\v\f,;|/&，、；()]|\s+and\s+")
_ROLE = re.compile(r"^.*[:：]")
_ENDS = re.compile(r"^[\W\d_]+|[\s\d!-/:-@\[-`{-~“”‘’。]+$")


def parse_names(text: str) -> list[str]:
    """Names, one a line or between commas, semicolons or tabs. Bullets, quotes and a "Patient:" before them go."""
    found: dict[str, str] = {}
    for entry in _SEPARATORS.split(unicodedata.normalize("NFC", text)):
        name = _ENDS.sub("", " ".join(_ROLE.sub("", entry).split()))
        if name:
            found.setdefault(name.casefold(), name)
    return list(found.values())


def read_names(path: Path) -> list[str]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SottovoceError(f"Cannot read the names in {path} ({error.strerror}). Choose a text file.") from error
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise SottovoceError(f"{path} is not plain UTF-8 text. Save it as 'Text' or 'CSV UTF-8', one name a line.")
    if not (names := parse_names(text)):
        raise SottovoceError(f"{path} holds no names. Write one name a line.")
    return names
