"""Rules apart from any file, each as KEY=VALUE: those of the command line, and the sets that a user keeps by name."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from minotaurus.board.spaces import TEAMS, parse_team
from minotaurus.errors import InputError
from minotaurus.files.keys import KEYS, RULE_NAMES, read_words
from minotaurus.files.project import Project
from minotaurus.game.rules import Rules
from minotaurus.wording import did_you_mean

DEFAULT = "default"
"""As a value, it takes back what a file says."""

_HANDICAPS = "heroes_to_win_for"
_FEATURES = "passages", "shelters"
_KEYS = {".".join(key.path[1:]): key for key in KEYS if key.path[0] == "rules" or key.path[-1] in _FEATURES}


def read_settings(settings: Iterable[str]) -> dict[str, Any]:
    """Read settings such as "minotaur_steps=5" into a value for each key, with None for the default.

    Of two settings for one key, the later counts. Raises `InputError`.
    """
    values: dict[str, Any] = {}
    for setting in settings:
        given, equals, value = setting.partition("=")
        name = _name_of(given)
        value = re.sub(r"""[][{}"']""", " ", value).strip()
        if not equals:
            raise InputError(f"write {name}.TEAM=VALUE" if name == _HANDICAPS else f"write {name}=VALUE")
        if name == _HANDICAPS:
            values |= read_settings(_for_each_team(value))
            continue
        try:
            values[name] = None if value.lower() == DEFAULT else _KEYS[name].read(value)
        except InputError as error:
            raise InputError(str(error) if name in str(error) else f"{name}: {error}") from None
    return values


def with_settings(project: Project, values: Mapping[str, Any]) -> Project:
    """The project with the values of `read_settings`. All else stays as it is, the other teams' handicaps too."""
    features: dict[str, Any] = {name: values[name] or () for name in _FEATURES if name in values}
    return replace(project.with_rules(changed_rules(project.rules, values)), layout=replace(project.layout, **features))


def changed_rules(rules: Rules, values: Mapping[str, Any]) -> Rules:
    """The rules with the values of `read_settings`, of which passages and shelters are ignored."""
    handicaps = {team: values.get(f"{_HANDICAPS}.{team}", rules.heroes_to_win_for.get(team)) for team in TEAMS}
    changes = {name: values[name] for name in RULE_NAMES if name in values}
    changes = {name: getattr(Rules(), name) if value is None else value for name, value in changes.items()}
    return replace(rules, **changes, heroes_to_win_for={team: count for team, count in handicaps.items() if count})


def settings_of(rules: Rules) -> list[str]:
    """The settings that turn the rulebook's rules into these."""
    values = {name: getattr(rules, name) for name in RULE_NAMES if getattr(rules, name) != getattr(Rules(), name)}
    values |= {f"{_HANDICAPS}.{team}": count for team, count in values.pop(_HANDICAPS, {}).items()}
    return [f"{name}={_as_text(value)}" for name, value in values.items()]


def _as_text(value: object) -> str:
    return ",".join(value) if isinstance(value, tuple) else str(value).lower()


def _name_of(given: str) -> str:
    name = re.sub(r"^(rules|board)\.", "", given.strip().lower().replace("-", "_"))
    rule, dot, team = name.partition(".")
    known = [*RULE_NAMES, *_FEATURES]
    if rule not in known:
        hint = did_you_mean(rule, known) or f"; the rules are {', '.join(known)}"
        raise InputError(f"{given!r} is not a house rule{hint}")
    if dot and rule != _HANDICAPS:
        raise InputError(f"{rule} is the same for every team; a handicap is {_HANDICAPS}.{team or 'TEAM'}")
    return f"{rule}.{parse_team(team)}" if dot else rule


def _for_each_team(value: str) -> list[str]:
    """A setting for each team in a table of handicaps, such as "red=1, blue=2"."""
    if value.lower() == DEFAULT:
        return [f"{_HANDICAPS}.{team}={DEFAULT}" for team in TEAMS]
    pairs = read_words(re.sub(r"\s*[:=]\s*", "=", value))
    if not pairs or not all("=" in pair for pair in pairs):
        raise InputError(f"a handicap is for one team; write {_HANDICAPS}.red=1")
    return [f"{_HANDICAPS}.{pair}" for pair in pairs]
