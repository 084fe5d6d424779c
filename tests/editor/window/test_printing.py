from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtTest import QTest

import minotaurus
from minotaurus import Space
from minotaurus.bricks.parts import tile_hedges
from minotaurus.bricks.recounting import count_hedges
from minotaurus.bricks.stock import Part, Stock
from minotaurus_editor.window import settings
from minotaurus_editor.window.printing import preferences, print_dialog
from minotaurus_editor.window.printing.bricks_panel import BricksPanel
from minotaurus_editor.window.printing.printer import _output_file
from tests.editor.drawing.readback import read_pdf
from tests.editor.window import jobs


def draw(window, spaces):
    project = window.document.project
    layout = project.layout.painted({Space.parse(space): "#" for space in spaces.split()})
    window.document.edit(replace(project, layout=layout), "Draw")


def in_print_dialog(user, *steps, kind="cutout"):
    """Each step gets the dialog once its pages are ready."""
    settings.write(preferences.KIND, kind)

    def work(dialog):
        for step in steps:
            user.wait_until(lambda: dialog.planned)
            step(dialog)
        user.push("Close", dialog)

    return work


def test_the_panel_counts_while_one_draws_and_marks_the_newest_hedge(user, window):
    panel = window.findChild(BricksPanel)
    user.wait_until(lambda: "Your bricks build these hedges" in user.reads(panel))
    assert user.reads(panel).count("0 left") == 3
    draw(window, "J2 K2")
    assert not panel.tiling.extra, "the count must not hold up the edit"
    user.wait_until(lambda: "1 extra brick." in user.reads(panel))
    assert [str(brick) for brick in panel.tiling.extra] == ["J2:K2"]
    marked = user.picture_of("J2")
    upright = [marked.pixelColor(marked.width() // 2, y) for y in range(marked.height())]
    assert any(colour.red() > colour.green() + 50 for colour in upright)

    def take_two_boxes(dialog):
        dialog.boxes.setValue(2)
        user.push("Close", dialog)

    user.will_answer(take_two_boxes)
    user.push("Parts…")
    user.wait_until(lambda: "Your bricks build these hedges" in user.reads(panel))


def test_loose_bricks_that_were_stored_as_a_formula_fill_the_table(user):
    def work(dialog):
        assert {str(part): field.value() for part, field in dialog.own.counts.items() if field.value()} == {
            "1x2": 20,
            "red corner": 1,
        }
        dialog.own.others.activated.emit(dialog.own.others.findText("Wall"))
        QTest.keyClicks(dialog.focusWidget(), "4")
        user.push("Close", dialog)

    settings.write(preferences.OWN_BRICKS, "1x2=20, border 1x6=0, red corner=1")
    user.will_answer(work)
    user.choose("parts")
    assert preferences.stock() == Stock.of(1, "1x2=20, border 1x6=0, red corner=1, wall=4")


def test_the_parts_dialog_exports_what_is_missing(user, window, tmp_path):
    def work(dialog):
        user.type(dialog.own.counts[Part.parse("1x1")], "1")
        user.wait_until(lambda: dialog.parts)
        assert "1 extra part" in user.reads(dialog)
        user.push("Rebrickable…", dialog)
        user.push("Close", dialog)

    draw(window, "E11 J2")
    user.will_answer(work, tmp_path / "want.csv")
    user.choose("parts")
    user.wait_until(lambda: "Saved want.csv" in user.reads())
    assert (tmp_path / "want.csv").read_text() == "Part,Color,Quantity\n3005,27,1\n"


def test_export_follows_the_choices_and_remembers_the_printer(user, tmp_path):
    def choose(dialog):
        dialog.paper.setCurrentText("Letter")
        dialog.ruler_a.setValue(99)
        user.push("One half, used twice", dialog)

    def export(dialog):
        assert "Page 1 of 1" in user.reads(dialog)
        user.push("Export PDF…", dialog)
        user.push("Export SVG…", dialog)
        user.wait_until(lambda: (tmp_path / "half.svg").exists() and not user.window.context.jobs.busy)

    user.will_answer(in_print_dialog(user, choose, export), tmp_path / "half.pdf", tmp_path / "half.svg")
    user.choose("export_stencil")
    (page,) = read_pdf(tmp_path / "half.pdf")
    assert (page.width, *page.rulers[0]) == pytest.approx((279.4, 100 / 0.99), abs=0.1)
    assert 'height="120mm"' in (tmp_path / "half.svg").read_text()

    remembered = []
    user.will_answer(in_print_dialog(user, lambda dialog: remembered.append(dialog.planned.options)))
    user.choose("print")
    assert (remembered[0].paper.name, remembered[0].calibration.ruler_a) == ("Letter", 99)


def printing_to(path, page=None, size=None):
    def answer(dialog):
        dialog.done(dialog.DialogCode.Accepted)
        dialog.printer().setOutputFileName(str(path))
        if page:
            dialog.printer().setPageRanges(QPageRanges.fromString(page))
        if size:
            dialog.printer().setPageSize(QPageSize(size))

    return answer


def test_a_printer_gets_the_chosen_pages_at_true_scale(user, tmp_path):
    print_it = in_print_dialog(user, lambda dialog: user.push("Print…", dialog))
    user.will_answer(print_it, printing_to(tmp_path / "printed.pdf", page="2"))
    user.keys("Ctrl+P")
    (page,) = read_pdf(tmp_path / "printed.pdf")
    assert "page 2 of 2" in page.words
    assert not page.may_be_scaled
    assert page.rulers == ([pytest.approx(100, abs=0.05)], [pytest.approx(100, abs=0.05)])
    left, top, right, bottom = page.ink_box()
    assert min(left, top, page.width - right, page.height - bottom) > 6.35


def test_a_printer_set_to_other_paper_prints_nothing(user, tmp_path):
    print_it = in_print_dialog(user, lambda dialog: user.push("Print…", dialog))
    user.will_answer(print_it, printing_to(tmp_path / "printed.pdf", size=QPageSize.PageSizeId.A5), "OK")
    user.choose("print")
    assert "the printer is set to A5" in user.dialog_texts[-1]
    assert not list(tmp_path.iterdir())


def test_a_picture_is_exported_but_never_over_the_open_file(user, window, tmp_path):
    user.will_answer(tmp_path / "board.png")
    user.choose("export_picture")
    user.wait_until(lambda: "Saved board.png" in user.reads())
    assert QImage(str(tmp_path / "board.png")).width() == 1400

    own = tmp_path / "own.toml"
    minotaurus.save(window.document.project, own)
    window.document.mark_saved(own)
    user.will_answer(own, "OK")
    user.choose("export_picture")
    assert "the open labyrinth itself" in user.dialog_texts[-1]
    assert minotaurus.load(own) == window.document.project


def test_an_export_keeps_the_labyrinth_that_it_replaces(user, tmp_path):
    (path := tmp_path / "mine.png").write_bytes(mine := minotaurus.load("quick").source)
    user.will_answer(path)
    user.choose("export_picture")
    user.wait_until(lambda: "Saved mine.png" in user.reads())
    assert ("is kept as" in user.reads(), (tmp_path / "mine.old-1.png").read_bytes()) == (True, mine)


@pytest.mark.parametrize("name", ["FILE:", "PORTPROMPT:", "LPT1:", "nul", "stencil.pdf"])
def test_a_port_of_windows_is_not_taken_for_a_file(name):
    printer = QPrinter()
    printer.setOutputFileName(name)
    assert bool(_output_file(printer)) == name.endswith(".pdf")


def test_extra_bricks_are_marked_near_the_stroke_and_counted_as_in_the_parts_list():
    classic, random = minotaurus.load("classic").layout, Random(1)
    laid, walled = tile_hedges(classic).bricks, {space for wall in classic.walls for space in wall}
    for _ in range(25):
        row, column = random.randrange(2, 29), random.randrange(2, 24)
        line = [Space(row, column + step) for step in range(random.randint(1, 7))]
        stroke = [space for space in line if classic[space] == "." and space not in walled]
        layout = classic.painted(dict.fromkeys(stroke, "#"))
        counted, listed = count_hedges(layout, Stock.of(), dict.fromkeys(stroke, 1), laid), tile_hedges(layout)
        assert (counted.used, len(counted.extra)) == (listed.used, len(listed.extra))
        covered = [sorted(space for brick in each.bricks for space in brick.spaces) for each in (counted, listed)]
        assert covered[0] == covered[1]
        for brick in counted.extra:
            assert min(abs(space.row - row) + abs(space.column - column) for space in brick.spaces) <= 16


def test_an_export_is_told_of_while_the_window_goes_on_and_so_is_its_failure(user, tmp_path, monkeypatch):
    def export(dialog):
        monkeypatch.setattr(print_dialog, "write_stencil", jobs.refuse)
        user.push("Export PDF…", dialog)
        assert "Writing a.pdf" in user.reads(dialog)
        user.wait_until(lambda: "Nothing was saved" in user.reads(dialog))

    user.will_answer(in_print_dialog(user, export), tmp_path / "a.pdf", "OK")
    user.choose("export_stencil")
    assert "makes no sense" in user.dialog_texts[-1]


def test_quitting_waits_for_an_export(user, window, tmp_path):
    user.will_answer(tmp_path / "board.png")
    user.choose("export_picture")
    assert not (tmp_path / "board.png").exists()
    window.close()
    assert QImage(str(tmp_path / "board.png")).width() == 1400


@pytest.mark.parametrize(("hedges", "warned"), [("D2", False), ("D2 D3 C3 C4 B4", True)])
def test_one_is_warned_before_printing_a_labyrinth_that_cannot_be_played(user, window, hedges, warned):
    draw(window, hedges)
    user.will_answer("Close")
    user.choose("print")
    assert ("cannot be played yet" in user.dialog_texts[-1]) == warned


def test_the_booklet_is_offered_first_and_exported_on_paper_of_any_size(user, tmp_path):
    def choose(dialog):
        assert "steps on 7 pages" in user.reads(dialog)
        dialog.paper.setCurrentText("20 x 30")
        assert "give each side in millimetres" in user.reads(dialog)
        dialog.paper.setCurrentText("200 x 300")

    def export(dialog):
        user.push("Export PDF…", dialog)
        user.wait_until(lambda: "Saved booklet.pdf" in user.reads(dialog))

    user.will_answer(in_print_dialog(user, choose, export, kind=""), tmp_path / "booklet.pdf")
    user.choose("print")
    pages = read_pdf(tmp_path / "booklet.pdf")
    assert (len(pages), pages[0].width, pages[0].height) == pytest.approx((7, 200, 300), abs=0.2)
    assert preferences.paper().long == 300


def test_files_for_machines_and_the_model_are_exported(user, tmp_path):
    def export(dialog):
        for action, name in zip(dialog._cutter.menu().actions(), ["cuts.svg", "cuts.dxf"], strict=True):
            action.trigger()
            user.wait_until(lambda name=name: f"Saved {name}" in user.reads(dialog))

    user.will_answer(in_print_dialog(user, export), tmp_path / "cuts.svg", tmp_path / "cuts.dxf", tmp_path / "a.ldr")
    user.choose("export_stencil")
    user.choose("export_model")
    user.wait_until(lambda: "Saved a.ldr" in user.reads())
    assert "<text" not in (tmp_path / "cuts.svg").read_text()
    assert "LWPOLYLINE" in (tmp_path / "cuts.dxf").read_text()
    assert (tmp_path / "a.ldr").read_text().count("3004.dat") == 36


def test_build_along_goes_on_with_one_key_and_resumes_where_it_was_closed(user):
    def build(dialog):
        user.wait_until(lambda: "Press Space to begin" in user.reads(dialog))
        pictures = [dialog.picture.grab().toImage()]
        for key in Qt.Key.Key_Space, Qt.Key.Key_Space, Qt.Key.Key_Left:
            QTest.keyClick(dialog, key)
            pictures.append(dialog.picture.grab().toImage())
        assert pictures[0] != pictures[1] == pictures[3] != pictures[2]
        QTest.mouseClick(dialog.picture, Qt.MouseButton.LeftButton)
        user.push("Close", dialog)

    def resume(dialog):
        user.wait_until(lambda: "Step 2 of" in user.reads(dialog))
        QTest.keyClick(dialog, Qt.Key.Key_End)
        assert "Finished" in user.reads(dialog)
        user.push("Close", dialog)

    user.will_answer(build, resume)
    user.choose("build_along")
    user.choose("build_along")


def test_a_shops_list_fills_the_loose_bricks_and_the_old_ones_can_be_put_back(user, window, tmp_path):
    def work(dialog):
        user.push("Read a list…", dialog)
        assert "no use for 7 of part 3020" in user.reads(dialog)
        user.wait_until(lambda: "1 extra part" in user.reads(dialog))
        dialog.own.any_colour.click()
        user.wait_until(lambda: "build the whole board" in user.reads(dialog))
        assert preferences.stock() == Stock.of(1, "1x2=5")
        user.push("Put the old ones back", dialog)
        user.push("Close", dialog)

    (tmp_path / "mine.csv").write_text("Part,Color,Quantity\n3004,25,5\n3020,4,7\n")
    settings.write(preferences.OWN_BRICKS, "wall=3")
    draw(window, "J2 K2")
    user.will_answer(work, tmp_path / "mine.csv")
    user.choose("parts")
    assert preferences.stock() == Stock.of(1, "wall=3")
