"""Labels typed in several ways give the clean file's result."""

import json

from ensemble_gui.cli import main


def test_letter_case_in_labels_changes_nothing(tmp_path, capsys):
    def errors(train, test):
        for name, spellings in (("train", train), ("test", test)):
            rows = [f"{row}.5,{spellings[row // 6][row % 3 == 0]}\n" for row in range(12)]
            (tmp_path / f"{name}.csv").write_text("dose,cured\n" + "".join(rows))
        arguments = ["fit", str(tmp_path / "train.csv"), "--test", str(tmp_path / "test.csv"), "--json"]
        assert main(arguments) == 0
        outcome = json.loads(capsys.readouterr().out)
        return outcome["classes"], outcome["train_error"], outcome["test_error"]

    clean = [("no", "no"), ("yes", "yes")]
    typed = errors([("no", "No"), ("yes", "YES")], [("NO", "NO"), ("Yes", "yes")])
    assert typed == errors(clean, clean) == (["no", "yes"], 0, 0)
