import csv
import json
import runpy
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from ensemble_gui.algorithms import METHODS
from ensemble_gui.ui.pages import PAGES

COMMAND = ("-m", "ensemble_gui")
FEW = ("--set", "n_estimators=5")


def rows_of(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_saved_file_needs_no_qt_and_gives_the_same_report_without_the_table(python, fit, people):
    options = (people, "--method", "bagging", "--seed", "4", "--noise-columns", "2", *FEW)
    ended = python("-X", "importtime", *COMMAND, "export", *options, "--round", "2", "-o", "a.ensemble")
    assert ended.returncode == 0 and "PySide6" not in ended.stderr
    report = fit(*options)
    assert str(Path.cwd()) not in Path("a.ensemble").read_text(encoding="utf-8")
    Path(people).unlink()
    assert fit("a.ensemble") == report


def test_options_override_a_saved_file(run, fit, people):
    saved = ("--method", "bagging", "--seed", "4", *FEW)
    run("export", people, *saved, "-o", "a.ensemble")
    for change in (("--seed", "0"), ("--set", "max_depth=1"), ("--target", "pay"), ("--features", "age")):
        assert fit("a.ensemble", *change) == fit(people, *saved, *change)
    assert fit("a.ensemble", "--method", "adaboost") == fit(people, "--seed", "4")


def test_a_saved_file_gives_the_same_picture(python, run, people):
    options = (people, *FEW, "--round", "2", "--phase", "fit")
    run("export", *options, "-o", "a.ensemble")
    for name, words in (
        ("a.png", options),
        ("b.png", ["a.ensemble"]),
        ("c.png", ["a.ensemble", "--round", "3"]),
    ):
        assert python(*COMMAND, "export", *words, "--size", "640x400", "-o", name).returncode == 0
    assert QImage("a.png").size().toTuple() == (640, 400)
    assert QImage("a.png") == QImage("b.png") != QImage("c.png")


@pytest.mark.parametrize("page", [name for name in PAGES if name not in ("explore", "lessons")])
def test_a_saved_page_is_the_one_that_is_drawn(page, python, run):
    run("export", "moons", *FEW, "-o", "a.ensemble")
    document = json.loads(Path("a.ensemble").read_text(encoding="utf-8"))
    Path("b.ensemble").write_text(json.dumps(document | {"page": page}))
    for name in "ab":
        ended = python(*COMMAND, "export", f"{name}.ensemble", "-o", f"{name}.png")
        assert (ended.returncode, ended.stderr) == (0, "")
    assert QImage("a.png").size() == QImage("b.png").size() and QImage("a.png") != QImage("b.png")


def test_predictions_agree_with_the_report(run, fit, people):
    run("export", people, *FEW, "-o", "out.csv")
    rows, report = rows_of("out.csv"), fit(people, *FEW)
    assert [{key: row[key] for key in ("id", "age", "town", "outcome")} for row in rows] == [
        {key: text for key, text in row.items() if key != "pay"} for row in rows_of(people)
    ]
    for name, key in (("training", "train_error"), ("test", "test_error")):
        wrong = [row["predicted outcome"] != row["outcome"] for row in rows if row["set"] == name]
        assert sum(wrong) / len(wrong) == report[key]
    assert (rows[8]["set"], rows[8]["row"]) == ("no target", "10") and rows[8]["predicted outcome"]


def test_a_second_table_is_scored_by_name(run, people):
    run("export", people, *FEW, "-o", "out.csv")
    own = [row for row in rows_of("out.csv") if row["town"] == "Cork"]
    Path("new.csv").write_text("PAY;town;age\n" + "".join(f"{r['pay']};Cork;{r['age']}\n" for r in own))
    assert f"Wrote {len(own)} rows" in run("export", people, *FEW, "--score", "new.csv", "-o", "new-out.csv")
    assert [row["support for yes"] for row in rows_of("new-out.csv")] == [
        row["support for yes"] for row in own
    ]


def test_formulas_stay_text_and_numbers_stay_numbers(run):
    Path("a.csv").write_text("x,=name,y\n-1.5,@SUM(A1),+a\n0.30000000000000004,-2+3,=b\n2,ok,+a\n")
    run("export", "a.csv", "--test-share", "0", "-o", "out.csv")
    rows = rows_of("out.csv")
    assert [row["'=name"] for row in rows] == ["'@SUM(A1)", "'-2+3", "ok"]
    assert [row["predicted y"] for row in rows] == ["'+a", "'=b", "'+a"]
    assert [row["x"] for row in rows] == ["-1.5", "0.30000000000000004", "2"]


def printed_by_script(run, capsys, *words):
    run("export", *words, "-o", "repeat.py")
    runpy.run_path("repeat.py")
    return {
        name: float(value)
        for name, value in (line.split(": ") for line in capsys.readouterr().out.splitlines())
    }


def reported(report):
    keys = {"Members": "members", "Training error": "train_error", "Test error": "test_error"}
    keys["Out-of-bag error"] = "oob_error"
    return pytest.approx(
        {name: report[key] for name, key in keys.items() if report[key] is not None}, rel=1e-12
    )


@pytest.mark.parametrize("method", METHODS)
def test_every_method_exports_predictions_and_a_script(method, run, fit, capsys, people):
    words = (
        people,
        "--method",
        method,
        "--seed",
        "2",
        *(FEW if hasattr(METHODS[method], "n_estimators") else ()),
    )
    printed = printed_by_script(run, capsys, *words)
    run("export", *words, "-o", "out.csv")
    if METHODS[method].needs_labels:
        assert printed == reported(fit(*words))
    else:
        scores = [float(row["outlier score"]) for row in rows_of("out.csv") if row["set"] == "training"]
        assert printed["Highest outlier score"] == pytest.approx(max(scores))


@pytest.mark.parametrize(
    "data",
    [
        "wave --method gradient-boosting --noise-columns 2",
        "iris",
        "people.csv --test people.csv",
        "a.ensemble",
    ],
)
def test_a_script_repeats_any_data(data, run, fit, capsys, people):
    Path("odd.csv").write_text("x,nan\\''',y\n1.5,'); exit(#,a\n,nan ,b\n3.5,q,a\n4.5,q,b\n5.5,q,b\n")
    run("export", "odd.csv", "--separator", "comma", "-o", "a.ensemble")
    assert printed_by_script(run, capsys, *data.split(), *FEW) == reported(fit(*data.split(), *FEW))
