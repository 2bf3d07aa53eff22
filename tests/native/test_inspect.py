import io
import shlex
import sys

from dtree_core.cli import main
from tests.support.files import CASES


def inspect(capsys, *arguments):
    assert main(["inspect", "--language", "en", *map(str, arguments)]) == 0
    return capsys.readouterr().out


def test_the_findings_are_printed_with_their_flags(capsys):
    text = inspect(capsys, CASES / "title_rows_gbk.csv")
    assert "--encoding gb18030 --separator comma --header --skip-rows 3 --skip-footer 1" in text
    assert "平时分  number    feature  0     52 to 88" in text
    assert "Keep them: --skip-footer 0" in text


def test_each_flag_that_is_offered_settles_its_note(capsys, tmp_path):
    path = tmp_path / "odd.csv"
    path.write_text("id,room,sky,day,y\n4,01,Sun,01/02/2024,a\n9,02,sun,01/03/2024,NA\n")
    offers = [line for line in inspect(capsys, path).splitlines() if line.startswith("  ")]
    flags = [flag for offer in offers for flag in shlex.split(offer.partition(": ")[2])]
    assert len(offers) == 6
    assert inspect(capsys, path, *flags).splitlines()[-1].startswith("y ")


def test_standard_input_and_an_order(capsys, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(b"x\ty\nlow\ta\nhigh\tb\nlow\tb\n"))
    )
    assert "low < high" in inspect(capsys, "-", "--order", "x=low,high", "--separator", "tab")


def test_fit_names_a_legacy_encoding_on_standard_error(capsys):
    assert main(["fit", str(CASES / "excel_gbk.csv"), "--language", "zh"]) == 0
    printed = capsys.readouterr()
    assert "gb18030" in printed.err and "gb18030" not in printed.out


def test_a_misspelt_level_is_refused(capsys):
    assert main(["inspect", str(CASES / "id_columns.csv"), "--order", "出勤=低,髙"]) == 2
    assert "髙" in capsys.readouterr().err
