"""How to play a labyrinth under its rules, in words that a child of seven can follow when they are read aloud.

The card, the window, stencils and books all say these same sentences. One that differs from the rulebook must make
sense by itself, because most prints have room for only those.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from minotaurus.board.layout import TEMPLE, Layout
from minotaurus.board.spaces import Space
from minotaurus.design.routes import shortest_routes
from minotaurus.errors import check_type
from minotaurus.files.project import Project, as_project
from minotaurus.game.position import Position
from minotaurus.game.rolls import FACES, HERO_STEPS, JUMP, MINOTAUR, UNKNOWN, WALL, a_face
from minotaurus.game.rules import Rules
from minotaurus.wording import counted, listed

if TYPE_CHECKING:
    from minotaurus.design.seating_table import SeatingTable

RULEBOOK = Rules()

_UNEQUAL_STEPS = 4
"""A way home that is shorter by so many steps, which is more than a turn's worth, is an advantage worth avoiding."""

_MOST_PLACES = 8
"""So many passages or shelters are named. More are left to the picture."""


class Sentence(NamedTuple):
    """One rule, as it is read aloud."""

    text: str
    changed: bool = False
    """Whether the rulebook's game is otherwise."""


class Section(NamedTuple):
    """The rules under one heading of the card."""

    heading: str
    sentences: tuple[Sentence, ...]
    faces: tuple[str, ...] = ()
    """The faces of the die that it explains."""


@dataclass(frozen=True)
class HowToPlay:
    """The result of `rules`: how to set up and play one labyrinth."""

    position: Position
    """The position as it is set up."""
    sections: tuple[Section, ...]

    @property
    def rules(self) -> tuple[str, ...]:
        """All the sentences, in the order in which they are read."""
        return tuple(sentence.text for section in self.sections for sentence in section.sentences)

    @property
    def changes(self) -> tuple[str, ...]:
        """Those of `rules` that differ from the rulebook."""
        return tuple(text for section in self.sections for text, changed in section.sentences if changed)

    @property
    def summary(self) -> str:
        """The `changes` in one paragraph."""
        return " ".join(self.changes) or "Played by the rulebook."

    def to_json(self) -> dict[str, Any]:
        """What `minotaurus rules --json` prints."""
        sections = [
            {"heading": heading, "faces": list(faces), "rules": [sentence.text for sentence in sentences]}
            for heading, sentences, faces in self.sections
        ]
        return {"rules": list(self.rules), "changes": list(self.changes), "sections": sections}


def rules(project: Project | Layout | Position, seatings: "SeatingTable | None" = None) -> HowToPlay:
    """How to play, from the set-up on. Unless the project names its players, any two or more of its teams may play.

    Given a playtest's `seatings`, it has their advice on who should play whom. Else it has only what needs no games.
    """
    project = as_project(project)
    position = project.start_position()
    most = len(position.players)
    player_counts = range(2, most + 1) if project.setup.players is None and most > 2 else [most]
    advice = _plain_advice(position, player_counts) if seatings is None else _advice_of(seatings)
    ready = Section(
        "Get ready", (*_getting_ready(position, player_counts), *_head_start(position), *map(Sentence, advice))
    )
    return HowToPlay(position, (ready, *_playing(position, position.rules.die, player_counts)))


def rule_changes(position: Position, rolls: Iterable[str] | None = None) -> tuple[str, ...]:
    """What differs from the rulebook once the pieces are set up. Given `rolls`, they stand in for the die."""
    faces = {UNKNOWN} if rolls is None else set(rolls)
    about_the_die = []
    if UNKNOWN in faces:
        about_the_die = [sentence.text for sentence in _die(position.rules)]
        faces.update(position.rules.die)
    playing = HowToPlay(position, tuple(_playing(position, faces, [len(position.players)])))
    return (*about_the_die, *playing.changes)


def who_wins(position: Position) -> tuple[str, ...]:
    """The sentences that say how many heroes each player must bring home."""
    return tuple(sentence.text for sentence in _winning(position, [len(position.players)]))


def _playing(position: Position, faces: Collection[str], player_counts: Collection[int]) -> Iterator[Section]:
    rules = position.rules
    numbers = tuple(face for face in HERO_STEPS if face in faces and face != JUMP)
    turn = Sentence(
        "Roll the die and do what it shows. You must move if you can. If you cannot, the next player rolls."
    )
    yield Section("How to win", (*_getting_home(position), *_winning(position, player_counts)))
    yield Section("On your turn", (turn,))
    if numbers:
        yield Section("A number", tuple(_numbers(rules, numbers)), numbers)
    if JUMP in faces:
        yield Section("The jump", tuple(_jump(rules)), (JUMP,))
    if WALL in faces:
        yield Section("The wall", tuple(_wall(position)), (WALL,))
    if MINOTAUR in faces:
        yield Section("The Minotaur", tuple(_minotaur(position)), (MINOTAUR,))
    yield Section("How to walk", tuple(_walking(rules, faces)))
    if places := (*_passages(position.layout), *_shelters(position.layout)):
        yield Section("Special spaces", places)


def _getting_ready(position: Position, player_counts: Collection[int]) -> Iterator[Sentence]:
    players = position.players
    minotaurs = position.rules.minotaurs
    order = players[position.seat :] + players[: position.seat] if position.to_move in players else players
    if len(player_counts) > 1:
        yield Sentence(f"{listed(list(map(str, player_counts)), 'or')} can play. Each player picks a colour.")
    else:
        yield Sentence("Each player picks a colour.")
    yield Sentence("Put your three heroes on the starting block of your colour.")
    yield Sentence("Put the Minotaur in the temple." if minotaurs == 1 else f"Put {minotaurs} Minotaurs in the temple.")
    if walls := len(position.layout.walls):
        yield Sentence(f"Stand {counted(walls, 'grey wall')} where the labyrinth has {'them' if walls > 1 else 'one'}.")
    if position.spare_walls > 0:
        yield Sentence(f"Keep {counted(position.spare_walls, 'spare wall')} beside the board.")
    yield from _die(position.rules)
    if order:
        yield Sentence(f"Take turns in this order: {', '.join(order)}.")


def _advice_of(seatings: "SeatingTable") -> tuple[str, ...]:
    from minotaurus.design.seating_table import SeatingTable

    check_type("seatings", seatings, SeatingTable, "the seatings of a playtest")
    return seatings.warnings


def _plain_advice(position: Position, player_counts: Collection[int]) -> tuple[str, ...]:
    """What can be seen without playing: which two ways home are alike, and that a plain race favours the starter."""
    advice = []
    if len(player_counts) > 1:
        steps = {team: len(route) for team, route in shortest_routes(position).items() if route}
        pairs = sorted((abs(steps[one] - steps[other]), one, other) for one, other in combinations(steps, 2))
        if pairs and pairs[0][0] < _UNEQUAL_STEPS <= pairs[-1][0]:
            gap, one, other = pairs[0]
            alike = "about equally long" if gap else "equally long"
            advice.append(f"With two, play {one} against {other}: their ways home are {alike}.")
    is_level = not any(_on_the_board(places) for places in position.heroes.values())
    if is_level and not {WALL, MINOTAUR}.intersection(position.rules.die):
        advice.append("It helps to start, so take turns at starting.")
    return tuple(advice)


def _head_start(position: Position) -> Iterator[Sentence]:
    for team in position.players:
        if out := _on_the_board(position.heroes[team]):
            heroes = "a hero" if len(out) == 1 else f"{len(out)} heroes"
            yield Sentence(f"{team.capitalize()} has a head start, and begins with {heroes} on {_places(out)}.", True)
    if out := _on_the_board(position.minotaurs):
        if len(position.minotaurs) == 1:
            who = "The Minotaur begins"
        elif len(out) == 1:
            who = "One Minotaur begins"
        else:
            who = f"{len(out)} Minotaurs begin"
        yield Sentence(f"{who} outside the temple, on {_places(out)}.", True)
    if gone := sorted(position.layout.walls - position.walls):
        walls = "the wall" if len(gone) == 1 else "the walls"
        yield Sentence(f"Before you begin, take away {walls} on {_places(gone)}.", True)
    if added := sorted(position.walls - position.layout.walls):
        walls = "a wall" if len(added) == 1 else "walls"
        yield Sentence(f"Before you begin, put {walls} on {_places(added)}.", True)


def _getting_home(position: Position) -> Iterator[Sentence]:
    layout = position.layout
    by_the_temple = all(
        any(layout[near] == TEMPLE for space in layout.area(team) for near in space.neighbours())
        for team in position.players
    )
    where = "the patch of your colour next to the temple" if by_the_temple else "the other patch of your colour"
    yield Sentence(f"Race from your starting block to your home, which is {where}.")
    yield Sentence("A hero that stops there is home, and never moves again.")


def _winning(position: Position, player_counts: Collection[int]) -> Iterator[Sentence]:
    rules = position.rules
    needed = {rules.heroes_needed(count) for count in player_counts}
    handicaps = {team: count for team, count in position.heroes_to_win_for.items() if needed != {count}}
    if handicaps and len(handicaps) == len(position.players):
        yield Sentence("The first player to get enough heroes home wins.")
    elif len(needed) > 1:
        two, more = (_heroes(rules.heroes_needed(count)) for count in (2, 3))
        yield Sentence(
            f"With 2 players, the first to get {two} home wins. With more, the first to get {more} home wins."
        )
    else:
        changed = needed != {RULEBOOK.heroes_needed(count) for count in player_counts}
        yield Sentence(f"The first player to get {_heroes(min(needed))} home wins.", changed)
    for team, count in handicaps.items():
        if count < min(needed):
            how = "needs only"
        elif count > max(needed):
            how = "must get"
        else:
            how = "always needs"
        yield Sentence(f"{team.capitalize()} {how} {_heroes(count)} home to win.", True)


def _die(rules: Rules) -> Iterator[Sentence]:
    """The box has too few tiles to build most dice, so the sentence says which face stands for which."""
    ours = Counter(sorted(rules.die, key=FACES.index))
    usual = Counter(RULEBOOK.die)
    swaps = zip((usual - ours).elements(), (ours - usual).elements(), strict=True)
    if said := [f"the {a_face(old).split()[-1]} counts as {a_face(new)}" for old, new in swaps]:
        yield Sentence(f"The die is different: {listed(said)}.", True)


def _numbers(rules: Rules, numbers: tuple[str, ...]) -> Iterator[Sentence]:
    steps = f"{'' if rules.exact_steps else 'up to '}that many steps"
    yield Sentence(f"If you roll {listed(numbers, 'or')}, one of your heroes takes {steps}.")
    if rules.exact_steps:
        yield Sentence("It must take every step, unless it gets home sooner.")


def _jump(rules: Rules) -> Iterator[Sentence]:
    steps = f"{'' if rules.exact_steps else 'up to '}{HERO_STEPS[JUMP]} steps"
    yield Sentence(f"If you roll a jump, one of your heroes takes {steps}, and may hop over a hedge.", True)
    yield Sentence("The hedge counts as a step. A hero cannot stop on a hedge, or step on two in a row.")


def _wall(position: Position) -> Iterator[Sentence]:
    how = "take a spare wall or pick one up from the board" if position.spare_walls > 0 else "pick up any wall"
    yield Sentence(f"If you roll the grey wall, {how}. Put it in a new place, on two empty green spaces.")
    yield Sentence("Every player must still have a way from the starting block to home.")
    if not position.rules.trap_heroes:
        yield Sentence("A wall may never shut a hero in. Every hero must keep its way home.", True)


def _minotaur(position: Position) -> Iterator[Sentence]:
    rules = position.rules
    several = position.rules.minotaurs > 1
    the = "A" if several else "The"
    yield Sentence(f"If you roll the black Minotaur, you move {'any one' if several else 'the'} Minotaur.")
    exactly = rules.minotaur_counts_exactly or rules.minotaur_steps == 1
    steps = f"{'exactly' if exactly else 'up to'} {counted(rules.minotaur_steps, 'step')}"
    changed = not exactly or rules.minotaur_steps != RULEBOOK.minotaur_steps
    yield Sentence(f"{the} Minotaur takes {steps}, on green spaces{'' if rules.minotaur_jumps else ' only'}.", changed)
    if rules.minotaur_jumps:
        hedges = "A hedge counts as a step, and it cannot stop on one or step on two in a row."
        yield Sentence(f"{the} Minotaur may hop over hedges. {hedges}", True)
    yield Sentence("Its first step from the temple is onto any green space next to the temple or next to a home.")
    yield Sentence(
        "If it steps on a hero, even yours, that hero is caught and goes back to its starting block. "
        f"Then {'that' if several else 'the'} Minotaur goes back to the temple."
    )
    yield Sentence("Heroes are safe on their starting block, and on anybody's home.")


def _walking(rules: Rules, faces: Collection[str]) -> Iterator[Sentence]:
    yield Sentence("A step goes to the next space, never across a corner. Hedges, walls and the temple are in the way.")
    yield Sentence("A hero's first step from its starting block is onto a green space next to it.")
    moving = [face for face in HERO_STEPS if face in faces]
    if rules.leave_on is not None and not set(moving) <= set(rules.leave_on):
        lucky = [face for face in rules.leave_on if face in (*faces, *rules.die)] or rules.leave_on
        when = listed([a_face(face) for face in lucky], "or")
        yield Sentence(f"A hero may leave its starting block only if you roll {when}, even after it was caught.", True)
    if not rules.exact_steps:
        yield Sentence("A hero need not take all its steps. It may stop after any of them.", True)
    if rules.retrace:
        yield Sentence("You may turn round and walk back the way you came.")
    else:
        yield Sentence("No turning back: in one move, nobody steps on a space twice, or on the one it began on.", True)
    minotaur = "a Minotaur" if rules.minotaurs > 1 else "the Minotaur"
    unless = "" if rules.home_blocks else " that is not home"
    if rules.pass_heroes:
        yield Sentence(f"A hero may walk through other heroes, but may not stop on one{unless}.", True)
        yield Sentence(f"Nobody can walk through {minotaur}.")
    else:
        yield Sentence(f"A hero cannot step on another hero{unless}, or on {minotaur}.")
    if rules.minotaurs > 1:
        yield Sentence(f"There are {rules.minotaurs} Minotaurs, and none may step on another.", True)
    if not rules.home_blocks:
        yield Sentence("A hero that is home is in nobody's way. Any hero may walk over it, or share its space.", True)


def _passages(layout: Layout) -> Iterator[Sentence]:
    if not (passages := sorted(layout.passages)):
        return
    if len(passages) == 1:
        yield Sentence(f"A secret passage joins {passages[0].first} and {passages[0].second}.", True)
    elif len(passages) <= _MOST_PLACES:
        joins = [f"number {number} joins {one} and {other}" for number, (one, other) in enumerate(passages, 1)]
        yield Sentence(f"There are {len(passages)} secret passages: {'; '.join(joins)}.", True)
    else:
        yield Sentence(f"There are {len(passages)} secret passages. Each joins the two spaces with its number.", True)
    yield Sentence(
        "A hero may go from one end of a passage to the other in a single step. "
        "No Minotaur fits through, and a wall on either end closes it.",
        True,
    )


def _shelters(layout: Layout) -> Iterator[Sentence]:
    if shelters := sorted(layout.shelters):
        if len(shelters) == 1:
            where = f"in the shelter on {shelters[0]}"
        elif len(shelters) <= _MOST_PLACES:
            where = f"in the shelters on {_places(shelters)}"
        else:
            where = f"in any of the {len(shelters)} shelters"
        yield Sentence(f"A hero is safe {where}. No Minotaur can go in, and no wall may stand there.", True)


def _on_the_board(places: Iterable[object]) -> list[Space]:
    return sorted(place for place in places if isinstance(place, Space))


def _places(places: Iterable[object]) -> str:
    return listed(list(dict.fromkeys(map(str, places))))


def _heroes(count: int) -> str:
    return counted(count, "hero", "heroes")
