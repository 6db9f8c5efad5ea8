def test_csv_escapes_formulas_and_dates(harness):
    names = ["=1+1", "+1", "-1", "@me"]
    harness.create_class("updating")
    harness.add_members(dict(enumerate(names, start=11)))
    harness.record(11, "written", "manager", text='=HYPERLINK("a","b"),\nmore')
    harness.record_incorrect(11, "supplier", text="8/24", expected_answer="0.245")

    rows = harness.read_csv_rows()
    assert {name for name, _ in rows} == {f"'{name}" for name in names}
    explanation = rows["'=1+1", "manager"]["Written explanation (not graded)"]
    assert explanation == '\'=HYPERLINK("a","b"),\nmore'
    assert rows["'=1+1", "supplier"]["Latest wrong answer"] == "“8/24” (key 0.245)"


def test_csv_numbers_duplicate_names(harness):
    harness.create_class("belief")
    harness.add_members({21: "Élève", 22: "Élève"})
    assert {name for name, _ in harness.read_csv_rows()} == {"Élève", "Élève (2)"}
