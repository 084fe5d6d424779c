from dataclasses import replace

from pypdf import PdfReader
from PySide6.QtWidgets import QCheckBox, QPushButton

import minotaurus
from minotaurus import Layout, Project, Rules, Setup, Space

QUICK = minotaurus.load("quick")


def start_playtest(user, project, games):
    user.window.document.open(project)
    user.choose("mode_playtest")
    user.window.mode.games.setValue(games)
    if not user.window.mode.games.isVisible():
        user.push("Details")
    user.push("Run")
    return user.window.mode.findings


def visible_buttons(widget):
    return [button.text() for button in widget.findChildren(QPushButton) if button.isVisible()]


def visible_ticks(user):
    return [box.text() for box in user.window.findChildren(QCheckBox) if box.isVisible()]


def test_the_panel_shows_the_librarys_findings_until_the_labyrinth_changes(user):
    findings = start_playtest(user, QUICK, 40)
    user.wait_for("40 games of normal bots")
    user.wait_until(lambda: "So far" not in user.reads())
    assert "From the position" not in visible_ticks(user)
    expected = minotaurus.playtest(QUICK, 40, workers=1)
    assert expected.verdict[0] in user.reads()
    assert not findings.heat and "Repair" not in visible_buttons(findings)
    findings.turn_to("Places")
    traffic = user.window.grab().toImage()
    user.push("Captures")
    assert findings.heat == expected.captures
    assert user.window.grab().toImage() != traffic

    user.window.document.edit(replace(QUICK, name="Another name"), "Rename")
    assert findings.result
    user.window.document.edit(replace(QUICK, rules=Rules()), "Rules")
    assert expected.verdict[0] not in user.reads()
    assert not findings.heat
    assert "Run the playtest again" in user.reads()
    user.choose("undo")
    assert expected.verdict[0] in user.reads()
    user.window.document.open(minotaurus.load("classic"))
    assert "again" not in user.reads() and not findings.result


def test_the_verdict_is_in_plain_words_and_the_seatings_follow_it(user, tmp_path):
    hedges = [at for at in QUICK.layout.spaces("#") if at.row < 8 and at.column < 8]
    lopsided = replace(QUICK, layout=QUICK.layout.painted(dict.fromkeys(hedges, ".")))
    expected = minotaurus.playtest(lopsided, 150, seatings=True)
    findings = start_playtest(user, lopsided, 150)
    user.push("Details")
    user.wait_for(expected.seatings.advice[0])
    assert findings.result.seatings == expected.seatings
    assert all(remark.text in user.reads() for remark in expected.liveliness.remarks) and "People play" in user.reads()
    for page in "Fun", "Wins", "Time", "Places", "Seatings":
        findings.turn_to(page)
        assert not any(jargon in user.reads() for jargon in ("seed", "interval", "median", "noise", "playout"))
    assert "\n".join([*expected.seatings.rows[0].cells, "favours blue"]) in user.reads()

    user.will_answer(tmp_path / "card.pdf")
    user.push("Save a rules card with this advice…")
    user.wait_for("Saved card.pdf")
    card = " ".join(PdfReader(tmp_path / "card.pdf").pages[0].extract_text().split())
    assert expected.seatings.warnings[0] in card

    findings.show_result(minotaurus.playtest(lopsided, 150, players=expected.seatings.rows[0].players))
    assert "Repair" in visible_buttons(findings)


def test_findings_grow_and_stop_keeps_them(user):
    findings = start_playtest(user, QUICK, 1_000_000)
    user.wait_for("So far: ")
    games = findings.result.games
    findings.turn_to("Places")
    user.wait_until(lambda: findings.result.games > games and findings.heat)
    assert "of 1,000,000 games" in user.reads()
    user.push("Stop")
    user.wait_for("Stopped after")
    assert "So far" not in user.reads()


def test_a_head_start_is_said_to_be_ignored_until_it_is_asked_for(user):
    near_home = minotaurus.check(QUICK).teams["red"].route[-3]
    head_start = replace(QUICK, setup=Setup(heroes={"red": (near_home, "start", "start")}))
    findings = start_playtest(user, head_start, 200)
    user.wait_for("position was ignored")
    assert user.window.canvas.position == QUICK.position()
    user.push("From the position")
    user.wait_for("Because of the head start, red wins")
    assert findings.result.wins == minotaurus.playtest(head_start, 200, from_position=True, workers=1).wins
    assert user.window.canvas.position == head_start.position()
    user.window.document.reset_position()
    assert "Run the playtest again" in user.reads() and not findings.result


def test_two_sets_of_rules_stand_side_by_side_and_the_other_can_be_taken(user):
    def choose(dialog):
        dialog.steps.setValue(12)
        dialog.accept()

    fierce = replace(QUICK.rules, minotaur_steps=12)
    expected = minotaurus.playtest(QUICK, 200, versus=fierce, workers=1)
    findings = start_playtest(user, QUICK, 200)
    user.will_answer(choose)
    user.push("Compare rules…")
    user.wait_until(lambda: expected.comparison[1] in user.reads() and "So far" not in user.reads())
    assert "12 steps" in user.reads() and user.window.document.project == QUICK
    assert f"Red\n{expected.by_team['red'].rate:.0%}\n{expected.versus.by_team['red'].rate:.0%}" in user.reads()
    findings.turn_to("Places")
    assert findings.heat == expected.traffic
    findings.turn_to("Compare")
    user.push("Other rules")
    findings.turn_to("Places")
    assert findings.heat == expected.versus.traffic != expected.traffic
    user.push("Use them")
    assert user.window.document.project.rules == fierce
    assert findings.result.wins == expected.versus.wins and "Typical turns" not in user.reads()
    user.choose("undo")
    assert not findings.result


def test_a_board_that_cannot_be_played_is_refused(user):
    start_playtest(user, Project(layout=Layout(("....",) * 4)), 10)
    user.wait_until(lambda: "at least two teams" in user.reads())
    assert not user.window.mode.findings.result


def test_surprise_me_names_a_conflict_and_opens_what_was_previewed(user):
    def choose(dialog):
        for side in dialog.sides:
            side.setValue(16)
        dialog.seed.setValue(7)
        dialog.route.setValue(3)
        user.wait_until(lambda: "too short" in user.reads(dialog))
        user.push("Use this one", dialog)
        assert dialog.isVisible()
        dialog.route.setValue(0)
        user.wait_until(lambda: "A game takes about" in user.reads(dialog))
        assert minotaurus.playtest(dialog.labyrinth).judgement.in_brief in user.reads(dialog)
        assert "Number" not in user.reads(dialog)
        user.push("Use this one", dialog)

    user.will_answer(choose)
    user.choose("surprise")
    assert user.window.document.project.layout == minotaurus.generate(7, size=16)
    assert user.window.document.modified


def test_completing_keeps_what_is_drawn_and_is_one_step_of_undo(user):
    drawn = {Space(3, column): "#" for column in (4, 5, 6)}
    draft = Project(layout=Layout(("." * 16,) * 16).painted(drawn), name="Mine")
    user.window.document.open(draft)

    def accept(dialog):
        dialog.seed.setValue(1)
        user.wait_until(lambda: dialog.labyrinth)
        user.push("Use this one", dialog)

    user.will_answer(accept)
    user.choose("complete")
    project = user.window.document.project
    assert minotaurus.check(project).valid
    assert project.name == "Mine"
    assert set(drawn) < set(project.layout.spaces("#"))
    user.choose("undo")
    assert user.window.document.project == draft
