"""Identifiers that have a shape: emails, addresses, dates, high ages, long numbers and spelled-out words.

Whisper writes a number as digits or as words, and punctuates freely, so each pattern takes every form.
"""

import re
from collections.abc import Iterator

from sottovoce.redaction.mentions import Mention
from sottovoce.redaction.ordinary import GRAMMAR
from sottovoce.redaction.regions import Kind


def _any(words: str) -> str:
    return rf"(?:(?:{'|'.join(words.split())})\b)"


_UNITS = _any("one two three four five six seven eight nine")
_TENS = _any("twenty thirty forty fifty sixty seventy eighty ninety")
_TEENS = _any("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
_NTH = _any(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth"
)
_TO_99 = rf"(?:{_TENS}(?:[ -]{_UNITS})?|{_TEENS}|{_UNITS})"
_FIGURE = rf"(?:\d+|{_UNITS}|{_TEENS}|{_TENS}|{_any('zero oh o nought double triple hundred')})"
_FIGURES = rf"{_FIGURE}(?:[ ,./–-]{{0,2}}{_FIGURE}){{0,30}}"
_MEASURE = _any(
    r"mg mcg ml kg km cm (?:milli|micro|kilo)?(?:grams?|lit(?:re|er)s?|met(?:re|er)s?) kilos? units? calories steps "
    r"percent degrees pounds? dollars? euros? quid bucks miles? feet seconds? minutes? hours? days? weeks? months? "
    r"times beats people words"
)
_NO_MEASURE = rf"(?![.,]?\d|\s?%|[ -]?{_MEASURE})"
_NO_PRICE = r"(?<![$£€\d])(?<!\d[.,:])"

_ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)\b|(?:(?:twenty|thirty)[ -])?{_NTH})"
_DAY = rf"(?:{_ORDINAL}|(?:\d\d?\b|{_TO_99}){_NO_MEASURE})"
_YEAR = (
    rf"(?:(?:19|20)\d\d(?!\d)|(?:nineteen|twenty)[ -](?:oh[ -]{_UNITS}|(?!{_UNITS}){_TO_99})"
    rf"|two thousand(?: and)? {_TO_99})"
)
_PLAIN_MONTH = _any("january february april june july august september october november december")
_MONTH = rf"(?:{_PLAIN_MONTH}|{_any('march may jan feb aug sept oct nov dec')})"
_AND_YEAR = rf"(?:,? (?:of )?(?:{_YEAR}|'?\d\d\b{_NO_MEASURE}))"
_FOREIGN_MONTH = _any(
    "januar februar märz mai juni juli oktober dezember enero febrero marzo abril mayo junio julio agosto septiembre "
    "octubre noviembre diciembre janvier février mars avril juin juillet août septembre octobre novembre décembre "
    "gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre janeiro fevereiro março maio junho julho "
    "setembro outubro novembro dezembro januari februari maart mei augustus april august september november"
)
_HAN = r"[\d〇零一二两三四五六七八九十幺]"

_STREET = _any(
    "street st road rd avenue ave lane drive close court way place boulevard blvd terrace crescent square gardens "
    "grove circle parkway highway row mews hill park walk"
)
_PLAIN_STREET = _any("street road avenue lane boulevard crescent terrace")
_PROPER = r"(?-i:[A-Z][\w'’]*)"
_FLAT = rf"{_any('apartment apt flat unit suite')}\.? (?:number )?{_FIGURES}[a-z]?\b"
_DOMAIN = _any("com org net edu gov co uk de es fr it ca au nl io info nhs ac e[ .-]*d[ .-]*u u[ .-]*k")
_DOT = r"(?:[,.]? dot,? |\.|\. (?=com\b|org\b))"
_JOINER = rf"(?:[,.]? {_any('dot underscore dash hyphen')},? |[._-]|,? (?={_FIGURE}\b))"
_LEADS_IN = _any(" ".join(sorted(GRAMMAR)) + " s try use e-?mail address copy send write contact")
_NOT_GRAMMAR = f"(?!{_LEADS_IN})"
_MAILBOX = rf"(?:(?!I )[a-z][ .-]{{1,2}}){{0,20}}{_NOT_GRAMMAR}\w++(?:{_JOINER}\w++){{0,8}}"
_HOST = rf"(?:[\w-]++[ .]){{0,2}}?[\w-]++(?:{_DOT}{_DOMAIN})+"
_NUMBER_CUE = _any("number numbers code id extension ext reference phone mobile cell mrn pin account policy nhs")

_PATTERNS: tuple[tuple[Kind, str], ...] = (
    ("email", rf"\b(?:{_NOT_GRAMMAR}\w++ )?{_MAILBOX}(?:,? (?:at|and),? | ?@ ?){_HOST}"),
    ("email", rf"\b{_MAILBOX}(?:,? at {_any('gmail hotmail outlook yahoo icloud aol')}|@[\w.-]+)"),
    ("email", rf"\b{_MAILBOX}(?:(?: dot |\.){_DOMAIN})+"),
    ("address", rf"\b{_FIGURES}[a-z]?,? (?:{_PROPER},?[ -]|{_ORDINAL} ){{1,3}}{_STREET}(?:,? {_FLAT})?"),
    (
        "address",
        rf"\b{_FIGURES}(?:st|nd|rd|th)? (?:{_NOT_GRAMMAR}\w+[ -]){{1,2}}{_PLAIN_STREET}",
    ),
    ("address", rf"\b(?:{_PROPER} |{_ORDINAL} )(?=(?-i:[A-Z])){_STREET}"),
    ("address", rf"\b{_FLAT}|\bp\.? ?o\.? box {_FIGURES}"),
    ("address", r"\b(?-i:[A-Z][ -]?[A-Z]?[ -]?\d[A-Z\d]?[ ,-]{0,2}\d[ -]?[A-Z][ -]?[A-Z])\b"),
    ("address", rf"\b(?:post|postal|zip) ?code,?(?: is| was)?,? (?P<it>(?:\w*\d\w*|[b-z]{{1,2}}\b|{_FIGURE}|[ ,-])+)"),
    ("address", r"\b\w+(?:straße|strasse|gasse|weg|platz|allee|straat) \d+"),
    ("date", rf"\b(?:the )?(?:{_ORDINAL},? (?:of )?|{_DAY} of |\d\d? ){_MONTH}{_AND_YEAR}?"),
    ("date", rf"\b{_MONTH}(?:,? (?:the )?{_DAY}{_AND_YEAR}?|{_AND_YEAR})"),
    ("date", rf"\b{_PLAIN_MONTH}|(?<=[\w,] )(?-i:March|May)\b(?! I\b)"),
    ("date", r"\b(?:in|since|until|last|next|early|late|of) (?P<it>march|may)\b(?! (?:be|have|not)\b)"),
    ("date", rf"\b(?:on|since|until) (?P<it>the {_ORDINAL})(?=[,.?!]| (?:and|at|in|but|I)\b)"),
    ("date", r"(?<![\d.-])\d\d?([/.-])\d\d?\1(?:\d\d){1,2}(?![\d-])"),
    ("date", rf"\b\d\d?\.? (?:de )?{_FOREIGN_MONTH}(?: (?:de )?{_YEAR})?"),
    ("date", rf"{_HAN}{{2,4}} ?[年년]|{_HAN}{{1,2}} ?[月월](?: ?{_HAN}{{1,3}} ?[日号號일])?"),
    ("age", rf"\b{_NO_PRICE}(?<!over )(?:9\d|10[1-9]|11[0-5])(?:st|nd|rd|th)?\b{_NO_MEASURE}(?! over\b)"),
    ("age", rf"\b(?:ninety(?:[ -](?:{_UNITS}|{_NTH}))?+\b|ninetieth){_NO_MEASURE}"),
    ("age", rf"\b(?:(?:a|one) )?hundred(?: and)? (?:{_UNITS}|{_TEENS}){_NO_MEASURE}"),
    ("age", r"\b(?:100|(?:a |one )?hundred)(?:th)?(?=[ -](?:years?[ -]old|birthday))"),
    (
        "age",
        rf"\b(?:turn\w*|aged?|age of|lived to(?: be)?|s?he's|s?he is) (?P<it>100|(?:a|one) hundred)\b{_NO_MEASURE}",
    ),
    ("age", r"\b(?:his|her|my|their|your) (?:early |mid.|late )?(?P<it>nineties|90'?s)"),
    ("age", r"(?:9\d|1[01]\d|九十[一二三四五六七八九]?|一百零?[一二三四五六七八九]?) ?[岁歲歳]"),
    ("number", r"[〇零一二三四五六七八九幺]{5,}"),
)
_COMPILED = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _PATTERNS]
_LETTERS = r"(?-i:(?:\b(?!I )[A-Z]{1,3}[ ,.-]{0,2}){0,3})"
_NUMBER = re.compile(rf"{_LETTERS}{_NO_PRICE}(?:(?=\d)|\b){_FIGURES}(?-i:[ -]?(?!I\b)[A-Z]{{1,2}}\b)?", re.IGNORECASE)
_LONE_YEAR = re.compile(rf"{_NO_PRICE}(?<![a-z]){_YEAR}{_NO_MEASURE}", re.IGNORECASE)
_SPELLED = re.compile(r"\b[A-Z](?:[ ,.-]{1,2}(?:double )?[A-Z]\b(?!')){2,}|\b[a-z](?:-[a-z]\b){2,}")


def shaped_mentions(text: str) -> Iterator[Mention]:
    """The most telling kinds come first."""
    for kind, pattern in _COMPILED:
        for match in pattern.finditer(text):
            yield Mention(*match.span("it" if "it" in pattern.groupindex else 0), kind)
    yield from (Mention(*match.span(), "number") for match in _NUMBER.finditer(text) if _identifies(match))
    yield from (Mention(*match.span(), "date") for match in _LONE_YEAR.finditer(text))
    yield from (Mention(*match.span(), "name") for match in _SPELLED.finditer(text))


def _identifies(number: re.Match[str]) -> bool:
    """Five figures or more, or three after a word such as "extension". Amounts and times of day stay."""
    before, after = number.string[max(0, number.start() - 30) : number.start()], number.string[number.end() :][:20]
    figures = len(re.findall(rf"\d|{_FIGURE}", number[0], re.IGNORECASE))
    if figures >= 7 and not number[0].endswith(",000"):
        return True
    if re.match(rf"\s?%|[ -]?{_MEASURE}", after, re.IGNORECASE):
        return False
    if re.search(rf"\b{_NUMBER_CUE}(?! of\b)[^.?!]*$", before, re.IGNORECASE):
        return figures >= 3
    return figures >= 5 and not re.fullmatch(r"\d+,?000", number[0])
