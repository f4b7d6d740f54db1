"""The window's words: their translation, and dates and durations as people read them."""

import gettext
from datetime import date
from html import escape

from PySide6.QtCore import QDate, QLocale

from sottovoce.locations import data_folder

_catalogue = gettext.translation(
    "sottovoce",
    data_folder() / "translations",
    [language.replace("-", "_") for language in QLocale().uiLanguages()],
    fallback=True,
)
tr = _catalogue.gettext


def trn(one: str, many: str, count: int) -> str:
    """The form that fits `count`, which takes the place of {n}."""
    return _catalogue.ngettext(one, many, count).format(n=count)


def day_text(day: date) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), "d MMM yyyy")


def time_left(seconds: float) -> str:
    if seconds < 55:
        return tr("{n} s left").format(n=5 * (int(seconds) // 5 + 1))
    return tr("{n} min left").format(n=round(seconds / 60))


def plain_tip(text: str) -> str:
    """A tool tip takes whatever looks like markup for markup."""
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>"


KINDS = {
    "name": tr("Name"),
    "place": tr("Place"),
    "organisation": tr("Organisation"),
    "date": tr("Date"),
    "age": tr("Age"),
    "number": tr("Number"),
    "address": tr("Address"),
    "email": tr("Email"),
    "other": tr("Other"),
}
MARKS = {
    "overlap": tr("People speak at once"),
    "non-speech": tr("Sound that is not words"),
    "untranscribed": tr("Speech with no transcript"),
    "damaged": tr("Damaged in the original"),
}
