"""Dates as people write them, held as days since 1970-01-01."""

from __future__ import annotations

import math
import re
import unicodedata
from datetime import datetime, timedelta
from typing import Literal

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")

_EPOCH = datetime(1970, 1, 1)
_DAY = timedelta(days=1)
_MONTHS = "january february march april may june july august september october november december"
_MONTH_OF = {
    name[:length]: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for length in (3, 4, None)
}
_ANY_DIGIT = re.compile(r"\d")
_TIME = re.compile(
    r"(?:t|,? +)(上午|下午)? ?(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(am|pm)?"
    r" ?(?:z|utc|([-+])(\d\d):?(\d\d)?)?$"
)
_DIGITS = re.compile(r"(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[年년] ?(\d{1,2}) ?[月월](?: ?(\d{1,2}) ?[日号일]?)?")
_YEAR_MONTH = re.compile(r"((?:19|20)\d\d)[-/](\d{1,2})()")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY_NUMBER = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_MONTH_NAME = r"(?P<month>[a-z]{3,9})\.?"
_NAMED = [
    re.compile(rf"{_WEEKDAY}{first}[-/ ]{second},?[-/ ](?P<year>\d{{4}}|\d\d)")
    for first, second in ((_DAY_NUMBER, _MONTH_NAME), (_MONTH_NAME, _DAY_NUMBER))
]


def parse_date(text: str, order: DateOrder) -> float:
    """The date in days, or NaN. `order` matters only where the text leaves it open."""
    if not 6 <= len(text) <= 48 or not _ANY_DIGIT.search(text):
        return math.nan
    text = unicodedata.normalize("NFKC", text).lower()
    time = _TIME.search(text)
    parts = _year_month_day(text[: time.start()] if time else text, order)
    if parts is None:
        return math.nan
    year, month, day = parts
    try:
        moment = datetime(_full_year(year), int(month), int(day or 1))
        return ((moment + _time_of_day(time) if time else moment) - _EPOCH) / _DAY
    except (ValueError, OverflowError):
        return math.nan


def _year_month_day(text: str, order: DateOrder) -> tuple[str, ...] | None:
    if match := _DIGITS.fullmatch(text):
        first, mark, second, third = match.groups()
        if mark == "." and len(first) != 4 and len(third) != 4 and len(text) < 8:
            return None  # 1.2.10 is a version
        if len(first) == 4 or order == "ymd":
            return first, second, third
        return (third, second, first) if order == "dmy" else (third, first, second)
    for pattern in (_YEAR_FIRST, _YEAR_MONTH, _COMPACT):
        if match := pattern.fullmatch(text):
            return match.groups()
    for pattern in _NAMED:
        if (match := pattern.fullmatch(text)) and match["month"] in _MONTH_OF:
            return match["year"], str(_MONTH_OF[match["month"]]), match["day"]
    return None


def _full_year(year: str) -> int:
    if len(year) == 2:
        return int(year) + (2000 if int(year) < 69 else 1900)  # as POSIX has it
    return int(year) if len(year) == 4 else 0


def _time_of_day(time: re.Match[str]) -> timedelta:
    half_before, hour, minute, second, half_after, sign, zone_hours, zone_minutes = time.groups("")
    hours = int(hour)
    if half := half_before or half_after:
        hours = hours % 12 + (12 if half in ("pm", "下午") else 0)
    if hours > 24 or int(minute) > 59:
        raise ValueError(time[0])
    zone = timedelta(hours=int(zone_hours or 0), minutes=int(zone_minutes or 0))
    clock = timedelta(hours=hours, minutes=int(minute), seconds=float(second or 0))
    return clock + zone if sign == "-" else clock - zone


def format_date(days: float, with_time: bool) -> str:
    """Without times a threshold is rounded down, which leaves every date on its side of it."""
    try:
        if not with_time:
            return (_EPOCH + math.floor(days) * _DAY).date().isoformat()
        moment = _EPOCH + timedelta(milliseconds=round(days * 86_400_000))
    except OverflowError:
        return repr(days)
    return moment.isoformat(" ", "milliseconds" if moment.microsecond else "seconds")
