"""Words with a meaning of their own in a table."""

import re
import unicodedata

_SHEET_ERRORS = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL!"
ALWAYS_GAPS = frozenset(["", "?", "？", *_SHEET_ERRORS.split()])

# Gaps among numbers and dates. Among text they may be real: NA is also North America.
LIKELY_GAPS = frozenset({"na", "n/a", "n.a.", "nan", "null", "<na>", "\\n", "缺失", "-", "—"})
GAPS_AMONG_NUMBERS = LIKELY_GAPS | {
    *("none", "nil", "nat", "missing", "unknown", ".", "..", "...", "…", "--", "---", "–", "——"),
    *("－", "/", "无", "無", "空", "缺", "未知", "暂无"),
}

YES_NO = frozenset({"yes", "no", "true", "false"})
YES_NO_LETTERS = frozenset("yntf")

TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|average|mean"
    r"|[合总總小共] *[计計]|总和|汇总|平均[值分数]?) *[:：]?",
    re.IGNORECASE,
)
IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid|key)|no\.?|nr\.?|#|index|row( ?(number|no\.?))?|unnamed: 0)"
    r"|.*[a-z](Id|ID)|.*([编序学工账单证編學][号號]|[^\x00-\x7f](ID|id))"
)

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\x1a"))


def tidy(text: str) -> str:
    """A cell without the differences that nobody can see."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE)).replace("\xa0", " ")
    text = text.strip()
    if "  " in text:
        text = re.sub(" +", " ", text)
    if text.startswith('="') and text.endswith('"') and text[2:-1].isdigit():
        return text[2:-1]  # how exports keep a spreadsheet from dropping leading zeros
    return text


def is_gap_among_numbers(text: str) -> bool:
    return text in ALWAYS_GAPS or text.lower() in GAPS_AMONG_NUMBERS
