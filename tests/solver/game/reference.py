"""The rules once more, as naively as they can be written: every path is listed and every wall is tried."""

from minotaurus import Space, Wall


def legal_moves(position, roll):
    """As a set of moves in notation."""
    if roll == "wall":
        moves = set(wall_moves(position))
    else:
        moves = {f"{origin}-{path[-1]}" for origin, path in paths(position, roll)}
    return moves or {"pass"}


def heroes_on_the_grid(position):
    return [(team, at) for team in position.players for at in position.heroes[team] if at != "start"]


def green_beside(layout, signs):
    return {near for sign in signs for at in layout.spaces(sign) for near in at.neighbours() if layout[near] == "."}


def paths(position, roll):
    """Every (origin, spaces entered) that a number, a jump or the Minotaur's roll allows."""
    layout, team, rules = position.layout, position.to_move, position.rules
    walled = [space for wall in position.walls for space in wall]
    heroes = [at for _, at in heroes_on_the_grid(position)]
    own_area = team[0].upper()
    if roll == "minotaur":
        origins, entry, ground = [position.minotaur], green_beside(layout, "TRBYW"), "."
        steps, jumps, blocked = rules.minotaur_steps, rules.minotaur_jumps, walled
    else:
        origins = [at for at in position.heroes[team] if at == "start" or layout[at] != own_area]
        entry, ground = green_beside(layout, team[0]), ".RBYW"
        steps, jumps, blocked = (
            3 if roll == "jump" else int(roll),
            roll == "jump",
            [*walled, *heroes, position.minotaur],
        )

    def extend(origin, path):
        here = path[-1] if path else origin
        on_hedge = bool(path) and layout[here] == "#"
        captures = bool(path) and roll == "minotaur" and here in heroes
        home = bool(path) and layout[here] == own_area
        if path and not on_hedge and (len(path) == steps or captures or home or not rules.exact_steps):
            yield origin, tuple(path)
        if len(path) == steps or captures:
            return
        for step in here.neighbours() if isinstance(here, Space) else entry:
            passable = layout[step] in ground or (layout[step] == "#" and jumps and not on_hedge)
            if passable and (step not in blocked or step == origin) and (rules.retrace or step not in [origin, *path]):
                yield from extend(origin, [*path, step])

    for origin in set(origins):
        yield from extend(origin, [])


def reaches_area(layout, walls, sources, team):
    walled = [space for wall in walls for space in wall]
    seen = [space for space in sources if space not in walled]
    for space in seen:
        seen += [near for near in space.neighbours() if layout[near] in ".RBYW" and near not in seen + walled]
    return any(layout[space] == team[0].upper() for space in seen)


def wall_moves(position):
    layout, heroes = position.layout, heroes_on_the_grid(position)
    lifelines = [(green_beside(layout, team[0]), team) for team in position.players]
    if not position.rules.trap_heroes:
        lifelines += [([at], team) for team, at in heroes if reaches_area(layout, position.walls, [at], team)]
    for lifted in [*position.walls, *["spare"] * (position.spare_walls > 0)]:
        others = position.walls - {lifted}
        taken = [position.minotaur, *(at for _, at in heroes), *(space for wall in others for space in wall)]
        free = [space for space in layout.spaces(".") if space not in taken]
        for wall in [Wall(one, two) for one in free for two in one.neighbours() if two > one and two in free]:
            if wall != lifted and all(reaches_area(layout, others | {wall}, *line) for line in lifelines):
                yield f"{lifted}-{wall}"
