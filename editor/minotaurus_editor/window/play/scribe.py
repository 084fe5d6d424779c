"""Writing down what a hand did on the board. The roll follows from the move where it can, and else is asked for."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from minotaurus.board import Space, Wall
from minotaurus.design import place_piece, place_wall, remove_wall
from minotaurus.errors import IllegalMoveError
from minotaurus.game import (
    HERO_STEPS,
    MINOTAUR,
    WALL,
    Correction,
    Move,
    Position,
    Turn,
    miscounted_turn,
    read_move,
    steps_due,
)
from minotaurus.wording import counted
from minotaurus_editor.window.canvas.canvas import Canvas
from minotaurus_editor.window.game_state import PERSON
from minotaurus_editor.window.play.aside import Answers, Aside
from minotaurus_editor.window.play.game import Game
from minotaurus_editor.window.tools.move_picker import spaces_of

_ALLOW = "Allow the miscount"


class Scribe:
    """Makes a turn, or a correction, of each piece that is put down. Where it cannot, it says why, or asks."""

    def __init__(self, canvas: Canvas, game: Game) -> None:
        self._canvas = canvas
        self._game = game
        self._aside: Aside | None = None
        self._in_question: Correction | None = None

    @property
    def question(self) -> Aside | None:
        """The bubble that waits for an answer."""
        return self._aside if self._aside and self._aside.answers and not self._aside.isHidden() else None

    @property
    def in_question(self) -> Correction | None:
        """The move that is being asked about."""
        return self._in_question if self.question else None

    def say(self, words: str, near: Space, faces: Answers | None = None, others: Answers | None = None) -> None:
        """Show some words by a space, with any answers to choose from."""
        self.hush()
        asked = self._in_question if faces or others else None
        came_from = spaces_of(self._game.position, asked.origin, asked.piece) if asked else ()
        self._aside = Aside(self._canvas, words, [near, *came_from], faces or {}, others or {})

    def hush(self) -> None:
        """Take away what was said."""
        if self._aside:
            self._aside.dismiss()
            self._aside.deleteLater()
        self._aside = None

    def take_turn(self, carried: Correction, near: Space, was_dragged: bool) -> None:
        """Play the turn in which this piece was moved so. A piece that was dragged need not be shown walking."""
        game = self._game
        position = game.position
        self._in_question = carried
        if near not in position.layout:
            self.say("That is off the board.", near)
            return
        if carried.piece not in (WALL, MINOTAUR, position.to_move):
            self._out_of_turn(carried, near, was_dragged)
            return
        move = _move_of(carried)
        reading = read_move(position, move)
        play = partial(game.play, animated=not was_dragged)
        # Two clicks on a piece are too easily made to count as a turn without a question.
        if not game.roll and reading.evident and move.origin != move.destination:
            play(reading.evident)
            return
        faces = {turn.roll: partial(play, turn) for turn in reading.legal if game.takes_real_roll}
        miscount = self._miscount_of_roll(move) if game.roll else reading.miscount
        if miscount:
            words = f"That is {counted(len(miscount.path), 'step')}, not {steps_due(position, miscount.roll)}."
            other_roll = " Was it another roll?" if faces else ""
            self.say(words + other_roll, near, faces, {_ALLOW: partial(play, miscount)})
        elif faces:
            self.say(f"{'That takes another roll. ' if game.roll else ''}What did the die show?", near, faces)
        else:
            self.say(_why_not(position, game.roll, carried), near)

    def put_right(self, carried: Correction, near: Space) -> None:
        """Move a piece outside the rules. One that is carried off the board goes back to where it starts."""
        position = self._game.position
        origin, end = carried.origin, carried.destination
        is_off = near not in position.layout or isinstance(end, str)
        try:
            if carried.piece != WALL:
                team = None if carried.piece == MINOTAUR else carried.piece
                number = (position.heroes[team] if team else position.minotaurs).index(origin)
                self._game.put_right(place_piece(position, team, number, None if is_off else near))
            elif isinstance(origin, Wall) and is_off:
                self._game.put_right(remove_wall(position, origin))
            elif isinstance(end, Wall):
                lifted = origin if isinstance(origin, Wall) else None
                self._game.put_right(place_wall(position, lifted, end, position.players))
        except IllegalMoveError as refusal:
            self.say(str(refusal), near)

    def _miscount_of_roll(self, move: Move) -> Turn | None:
        """Miscounts belong to a real table. A game on the screen alone keeps to the rules."""
        game = self._game
        if game.takes_real_roll or game.seating.at_table:
            with suppress(IllegalMoveError):
                return miscounted_turn(game.position, game.roll or "", move)
        return None

    def _out_of_turn(self, carried: Correction, near: Space, was_dragged: bool) -> None:
        game = self._game
        team = carried.piece

        def let_go_now() -> None:
            game.put_right(replace(game.position, to_move=team))
            self.take_turn(carried, near, was_dragged)

        may_go = not game.roll and game.seat(team) == PERSON
        answers = {f"Let {team} go now": let_go_now} if may_go else {}
        self.say(f"It is {game.position.to_move}'s turn, and that is a {team} hero.", near, others=answers)


def shortest_way(position: Position, carried: Correction) -> Turn | None:
    """The way that a hero of the team to move, or a Minotaur, would take to where it is carried, if one is free."""
    if carried.piece in (MINOTAUR, position.to_move):
        for face in _faces_for(position, carried):
            with suppress(IllegalMoveError):
                return miscounted_turn(position, face, _move_of(carried))
    return None


def _move_of(carried: Correction) -> Move:
    return Move(carried.origin, None if isinstance(carried.destination, str) else carried.destination)


def _faces_for(position: Position, carried: Correction) -> list[str]:
    """The faces of the die that move such a piece, with the most steps first."""
    die = dict.fromkeys(position.rules.die)
    if carried.piece in (WALL, MINOTAUR):
        return [face for face in die if face == carried.piece]
    return sorted((face for face in die if face in HERO_STEPS), key=HERO_STEPS.__getitem__, reverse=True)


def _why_not(position: Position, roll: str | None, carried: Correction) -> str:
    piece = {WALL: "a wall", MINOTAUR: "the Minotaur"}.get(carried.piece, "a hero")
    faces = _faces_for(position, carried)
    if not faces:
        return f"no face of this die moves {piece}"
    for face in [roll] if roll in faces else faces:
        try:
            position.turn(face, _move_of(carried))
        except IllegalMoveError as refusal:
            return str(refusal)
    return f"this roll does not move {piece}"
