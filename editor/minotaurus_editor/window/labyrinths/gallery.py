"""File > New and File > Open: one gallery of the family's labyrinths, the shipped ones and empty boards."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QLayout, QScrollArea, QSpinBox, QWidget

from minotaurus.board import Layout
from minotaurus.design import empty_board
from minotaurus.files import SHIPPED_FOLDER, Project, load, shipped_names
from minotaurus_editor.window.context import DESIGN, Context
from minotaurus_editor.window.forms.board import side_field
from minotaurus_editor.window.labyrinths.cards import THUMBNAIL, CardGrid, LabyrinthCard
from minotaurus_editor.window.labyrinths.own_shelf import OwnShelf
from minotaurus_editor.window.saving import files
from minotaurus_editor.window.toolkit import dialogs, icons, theme
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    BoardPreview,
    button,
    configured,
    fill,
    label,
    row,
    scrolling,
)

_HEIGHT = 700


def new_labyrinth(context: Context, begin_drawing: Callable[[], object]) -> None:
    """File > New. `begin_drawing` is called if the user chooses an empty board."""
    dialog = GalleryDialog(context, begin_drawing, opening=False)
    if dialogs.run(dialog):
        dialog.choice()


def open_labyrinth(context: Context, begin_drawing: Callable[[], object]) -> None:
    """File > Open. While the family has no files to show, it is the file chooser."""
    if not files.recent():
        files.choose_and_open(context)
    elif dialogs.run(dialog := GalleryDialog(context, begin_drawing, opening=True)):
        dialog.choice()


class GalleryDialog(QDialog):
    """The ways to begin. Once it is accepted, calling `choice` carries out the one that was chosen."""

    choice: Callable[[], object]

    def __init__(self, context: Context, begin_drawing: Callable[[], object], opening: bool) -> None:
        """For `opening`, the family's files get more room, and the keyboard."""
        super().__init__(context.window)
        self.setWindowTitle("Open a labyrinth" if opening else "New labyrinth")
        self._context = context
        self._begin_drawing = begin_drawing
        self.own = OwnShelf(rows=3 if opening else 1)
        self.own.chosen.connect(lambda path: self._choose(partial(files.open_file, context, path)))
        self.finished.connect(self.own.stop)
        self.shipped = self._shipped_cards()
        browse = button("Another file…", partial(self._choose, partial(files.choose_and_open, context)), "open")
        title = row(label("Where would you like to begin?", "title"), STRETCH, browse)
        fill(self, title, self._shelves(), self._own_size_fields(), margin=14, spacing=8)
        self.resize(self.sizeHint().width(), _HEIGHT)
        (self.own.grid if opening else self.shipped).cards[0].setFocus()

    def _shelves(self) -> QScrollArea:
        sheet = QWidget()
        fill(sheet, self.own, label("Start a new one", "heading"), self.shipped, STRETCH, margin=0)
        self.own.setVisible(bool(self.own.grid.cards))
        shelves = scrolling(sheet)
        shelves.setMinimumWidth(self.shipped.sizeHint().width() + 14)
        return shelves

    def _shipped_cards(self) -> CardGrid:
        grid = CardGrid()

        def add(title: str, tip: str, picture: Layout | QIcon, start: Callable[[], object]) -> None:
            card = LabyrinthCard(partial(self._choose, start))
            card.show_words(title, tip=tip or title)
            card.show_picture(picture)
            grid.add(card)

        from minotaurus_editor.window.forms.generator import surprise  # The window starts without the generator.

        sparkle = icons.line_icon("surprise", theme.current().accent, THUMBNAIL)
        empty = empty_board()
        add("Empty baseplate", "The border, the blocks and the temple", empty, partial(self._start_empty, empty))
        add("Surprise me", "A labyrinth that is made up for you", sparkle, partial(surprise, self._context))
        for name in shipped_names(""):
            project = load(SHIPPED_FOLDER / f"{name}.toml")
            add(project.name, project.description, project.layout, partial(self._start, project))
        return grid

    def _own_size_fields(self) -> QLayout:
        self.columns = side_field("Width", 32)
        self.rows = side_field("Height", 32)
        self.teams = configured(QSpinBox(), minimum=2, maximum=4, value=4, accessibleName="Teams")
        preview = BoardPreview(64)
        for field in self.columns, self.rows, self.teams:
            field.valueChanged.connect(lambda: preview.show_layout(self._own_size()))
        preview.show_layout(self._own_size())
        create = button("Create", lambda: self._choose(partial(self._start_empty, self._own_size())))
        create.setDefault(True)
        heading = label("Or an empty board of any size:", "heading")
        fields = label("Width"), self.columns, label("Height"), self.rows, label("Teams"), self.teams
        return row(preview, heading, *fields, create, STRETCH, button(dialogs.CANCEL, self.reject), spacing=8)

    def _own_size(self) -> Layout:
        return empty_board(self.columns.value(), self.rows.value(), self.teams.value())

    def _choose(self, start: Callable[[], object]) -> None:
        self.choice = start
        self.accept()

    def _start(self, project: Project) -> bool:
        if opened := files.start_labyrinth(self._context, project):
            self._context.switch_mode(DESIGN)
        return opened

    def _start_empty(self, layout: Layout) -> None:
        if self._start(Project(layout=layout)):
            self._begin_drawing()
