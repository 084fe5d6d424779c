"""A generated labyrinth, with what the games that chose it have shown."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from minotaurus.board.layout import Layout
from minotaurus.design.generator.site import route_steps

if TYPE_CHECKING:
    from minotaurus.design.fairness import Fairness


@dataclass(frozen=True)
class Generated:
    """A labyrinth, and what is known of it."""

    layout: Layout
    fairness: "Fairness | None" = None
    """None if no games were needed to tell, as its symmetry treats all teams alike."""

    @property
    def steps(self) -> int:
        """The length of every team's shortest route."""
        return route_steps(self.layout)[0]

    @property
    def verdict(self) -> list[str]:
        """What its games have shown, in a few sentences."""
        if not self.fairness:
            return []
        order = [self.fairness.describe_order()] if self.fairness.order_decides else []
        return [self.fairness.describe_corners(), *order]
