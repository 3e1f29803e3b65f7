def test_one_list_has_all_the_nobles_and_marks_those_of_the_house_rule(ann):
    nobles = ann.get("/about")["nobles"]
    assert [noble["id"] for noble in nobles] == list(range(1, 13))
    assert [noble["id"] for noble in nobles if noble["extra"]] == [11, 12]
