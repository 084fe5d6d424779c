"""The question that comes before any building: what is on the baseplate now?"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from minotaurus.bricks import NOTHING_STANDING, Standing, load_standing
from minotaurus.errors import MinotaurusError
from minotaurus.files import Project, load, shipped_names
from minotaurus_editor.drawing.lettering import one_line
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.printing import history
from minotaurus_editor.window.printing.export import title_of
from minotaurus_editor.window.toolkit import dialogs

Start = Standing | Project

QUESTION = "&On the baseplate now"
_NOTHING = "Nothing"
_BORDER = "Only the border"
_CLASSIC = "classic"
_BEFORE_REPAIR = "This one, before the repair"
_AS_OPENED = "This one, before my changes"
_ANOTHER = "Another file…"
_KINDS = "Labyrinths, and their booklets (*.toml *.txt *.pdf *.svg *.png);;All files (*)"


class StartChoice(QComboBox):
    """Offers what may be standing, with the likeliest chosen."""

    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setAccessibleName(QUESTION.replace("&", ""))
        self.setToolTip("The steps start from this, and move as few bricks as they can")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(22)
        self.setMaxVisibleItems(16)
        self._context = context
        self._starts: list[Callable[[], Start]] = []
        self._entries = history.recalled()
        self._border = Standing.border()
        likeliest = self._offer_remembered()
        self._offer_earlier_versions()
        self._offer(_BORDER, self._border)
        self._offer(_NOTHING, NOTHING_STANDING)
        for name in shipped_names(""):
            self.addItem(name.capitalize())
            self._starts.append(partial(load, name))
        self.addItem(_ANOTHER)
        self.setCurrentText(likeliest or self._first_guess())
        self._index = self.currentIndex()
        self.activated.connect(self._take_choice)

    @property
    def start(self) -> Start:
        """What is chosen."""
        return self._starts[self._index]()

    def choose(self, start: Start) -> None:
        """Choose this, and offer it if it is not among the choices."""
        index = next((index for index, offered in enumerate(self._starts) if offered() == start), None)
        if index is None:
            index = len(self._starts)
            self._offer(one_line(start.name), start)
        self._index = index
        self.setCurrentIndex(index)

    def _offer(self, text: str, start: Start) -> None:
        self.insertItem(len(self._starts), text)
        self._starts.append(lambda: start)

    def _offer_remembered(self) -> str:
        """Returns the latest one's text. A print of this very labyrinth is passed over: it may be yet to be built."""
        layout = self._context.document.project.layout
        usual = {NOTHING_STANDING.elements: _NOTHING, self._border.elements: _BORDER}
        last_built = next((entry for entry in self._entries if entry.built), None)
        likeliest = ""
        for entry in self._entries:
            text = usual.get(entry.standing.elements)
            if text is None:
                how = "last built" if entry is last_built else "built earlier" if entry.built else "printed"
                text = self._unused(f"{one_line(entry.standing.name) or 'Untitled'} ({how})")
                self._offer(text, entry.standing)
            if not likeliest and (entry.built or not entry.standing.builds(layout)):
                likeliest = text
        return likeliest

    def _unused(self, text: str) -> str:
        """Two versions of a labyrinth have one name."""
        while self.findText(text) >= 0:
            text = text.removesuffix(")") + ", older)"
        return text

    def _offer_earlier_versions(self) -> None:
        document = self._context.document
        offered = [document.project.layout.rows]
        for text, project in (_BEFORE_REPAIR, document.before_last("Repair")), (_AS_OPENED, document.as_opened):
            if project and project.layout.rows not in offered:
                offered.append(project.layout.rows)
                known = (entry.standing for entry in self._entries if entry.standing.builds(project.layout))
                self._offer(text, next(known, Project(layout=project.layout, name=title_of(self._context))))

    def _first_guess(self) -> str:
        """With nothing remembered: a saved design before its repair, or else the classic, unless that is wanted."""
        document = self._context.document
        if document.path and self.findText(_BEFORE_REPAIR) >= 0:
            return _BEFORE_REPAIR
        return _BORDER if document.project.layout.rows == load(_CLASSIC).layout.rows else _CLASSIC.capitalize()

    def _take_choice(self, index: int) -> None:
        if index < len(self._starts):
            self._index = index
        else:
            self.setCurrentIndex(self._index)
            if not (path := dialogs.choose_file_to_open(self.window(), "What is standing?", _KINDS)):
                return
            try:
                self.choose(load_standing(path))
            except MinotaurusError as error:
                dialogs.show_error(self.window(), str(error))
                return
        self.changed.emit()
