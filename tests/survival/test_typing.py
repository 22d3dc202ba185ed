"""Typed values that make no sense, or come at a bad moment."""


def test_a_half_typed_value_is_not_given_to_the_next_method(start, qtbot):
    user = start()
    entry = user.page.method.fields["max_depth"].entry
    user.click(entry)
    qtbot.keyClicks(entry, "7")
    user.page.method.picker.picked.emit("random-forest")
    method = user.session.experiment.method
    assert method == type(method)() and method.name == "random-forest"


def test_a_word_is_no_test_share(start):
    user = start("iris")
    for _ in range(2):
        before = user.session.experiment
        user.page.data.table_form.test_share.entry.entered.emit("many")
        assert "must be a number" in user.message and user.session.experiment == before
        user.session.start_drawing()


def test_a_plot_that_has_been_squeezed_flat_can_still_take_the_focus(start):
    user = start()
    user.session.set_editing(True)
    plot = user.page.stage.member.view
    plot.setFixedHeight(10)
    plot.setFocus()
    user.press("Up", "Return")
    assert plot.hasFocus() and user.session.has_edited_points
