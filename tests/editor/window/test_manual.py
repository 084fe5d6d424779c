from docs import screenshots


def test_the_first_labyrinth_goes_as_the_manual_says(user, window):
    screenshots.first_labyrinth(user)
    assert window.canvas.remark == "That wall would cut blue off from the temple."
    user.wait_until(lambda: "Your bricks build these hedges." in user.reads())
    user.wait_for("Ready to play")
    assert "4 on the board" in user.reads()


def test_the_pictured_race_is_won_in_eleven_turns(user):
    screenshots.solving(user)
    assert "red wins in 11 turns" in user.reads()
