"""Who plays each team, and whether the game is on the real board."""

from minotaurus.bots import BOTS, NORMAL
from minotaurus_editor.window import settings
from minotaurus_editor.window.document import Document
from minotaurus_editor.window.game_state import PERSON

_USUAL_SEATS = "seats"
_AT_TABLE = "real_board"
_QUARTERS = "table_side"


class Seating:
    """A game's own seats are in its document. Where it has none yet, the last choices serve."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._usual_seats: dict[str, object] = settings.read(_USUAL_SEATS, {})
        """For games on the screen."""
        self.at_table = settings.read(_AT_TABLE, False)
        """Whether the game is played on the real board, and only followed here."""
        self.quarters = settings.read(_QUARTERS, 0) % 4
        """The quarter turns that show the board as it lies before the user at the table."""

    @property
    def quarters_in_view(self) -> int:
        """The quarter turns by which a game is shown. Away from the table there are none."""
        return self.quarters if self.at_table else 0

    def seat(self, team: str) -> str:
        """`PERSON` or a bot's name. Until seats are chosen, the first to move is a person and the others are bots."""
        usual = PERSON if self.at_table else self._usual_seats.get(team)
        for chosen in self._document.seats.get(team), usual:
            if isinstance(chosen, str) and chosen in (PERSON, *BOTS):
                return chosen
        return PERSON if team == self._document.project.start_position().to_move else NORMAL

    def choose(self, team: str, seat: str) -> None:
        """Let `PERSON` or the bot of this name play a team. Away from the table, that also serves for later games."""
        seats = self._all() | {team: seat}
        if not self.at_table:
            self._usual_seats = dict(seats)
            settings.write(_USUAL_SEATS, seats)
        self._document.set_seats(seats)

    def settle(self) -> None:
        """Give the game seats of its own, which it keeps whoever sits down to other games."""
        self._document.set_seats(self._all())

    def set_at_table(self, at_table: bool) -> None:
        """Give every seat to a person, or else go back to the seats of the last game on the screen."""
        self.at_table = at_table
        settings.write(_AT_TABLE, at_table)
        self._document.set_seats({})
        self.settle()

    def set_quarters(self, quarters: int) -> None:
        """Remember at which side of the table the user sits."""
        self.quarters = quarters
        settings.write(_QUARTERS, quarters)

    def _all(self) -> dict[str, str]:
        return {team: self.seat(team) for team in self._document.position.players}
