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


def steps_from(layout, space):
    """For a hero."""
    beyond = [mouths[mouths[0] == space] for mouths in layout.passages if space in mouths]
    return [*space.neighbours(), *beyond]


def paths(position, roll):
    """Every (origin, spaces entered) that a number, a jump or the Minotaur's roll allows."""
    layout, team, rules = position.layout, position.to_move, position.rules
    walled = [space for wall in position.walls for space in wall]
    heroes = [at for owner, at in heroes_on_the_grid(position) if rules.home_blocks or layout[at] != owner[0].upper()]
    minotaurs = [at for at in position.minotaurs if at != "temple"]
    own_area, exact, occupied = team[0].upper(), rules.exact_steps, []
    if roll == "minotaur":
        origins, entry, ground = position.minotaurs, green_beside(layout, "TRBYW"), "."
        steps, jumps, blocked = rules.minotaur_steps, rules.minotaur_jumps, [*walled, *minotaurs, *layout.shelters]
        exact = exact if rules.minotaur_exact_steps is None else rules.minotaur_exact_steps
    else:
        origins = [at for at in position.heroes[team] if at == "start" or layout[at] != own_area]
        entry, ground = green_beside(layout, team[0]) if roll in (rules.leave_on or [roll]) else [], ".RBYW"
        steps, jumps = 3 if roll == "jump" else int(roll), roll == "jump"
        blocked, occupied = [*walled, *minotaurs, *([] if rules.pass_heroes else heroes)], heroes

    def extend(origin, path):
        here = path[-1] if path else origin
        on_hedge = bool(path) and layout[here] == "#"
        captures = bool(path) and roll == "minotaur" and here in heroes
        home = bool(path) and layout[here] == own_area
        may_end = path and not on_hedge and (here == origin or here not in occupied)
        if may_end and (len(path) == steps or captures or home or not exact):
            yield origin, tuple(path)
        if len(path) == steps or captures:
            return
        if not isinstance(here, Space):
            onward = entry
        else:
            onward = here.neighbours() if roll == "minotaur" else steps_from(layout, here)
        for step in onward:
            passable = layout[step] in ground or (layout[step] == "#" and jumps and not on_hedge)
            if passable and (step not in blocked or step == origin) and (rules.retrace or step not in [origin, *path]):
                yield from extend(origin, [*path, step])

    for origin in set(origins):
        yield from extend(origin, [])


def reaches_area(layout, walls, sources, team):
    walled = [space for wall in walls for space in wall]
    seen = [space for space in sources if space not in walled]
    for space in seen:
        seen += [near for near in steps_from(layout, space) if layout[near] in ".RBYW" and near not in seen + walled]
    return any(layout[space] == team[0].upper() for space in seen)


def wall_moves(position):
    layout, heroes = position.layout, heroes_on_the_grid(position)
    routes = [(green_beside(layout, team[0]), team) for team in position.players]
    if not position.rules.trap_heroes:
        routes += [([at], team) for team, at in heroes if reaches_area(layout, position.walls, [at], team)]
    for lifted in [*position.walls, *["spare"] * (position.spare_walls > 0)]:
        others = position.walls - {lifted}
        taken = [
            *position.minotaurs,
            *layout.shelters,
            *(at for _, at in heroes),
            *(space for wall in others for space in wall),
        ]
        free = [space for space in layout.spaces(".") if space not in taken]
        for wall in [Wall(one, two) for one in free for two in one.neighbours() if two > one and two in free]:
            if wall != lifted and all(reaches_area(layout, others | {wall}, *ends) for ends in routes):
                yield f"{lifted}-{wall}"
