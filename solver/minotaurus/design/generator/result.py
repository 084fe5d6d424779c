"""A generated labyrinth, with what the games that chose it have shown."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from minotaurus.board.layout import Layout
from minotaurus.design.generator.site import route_steps
from minotaurus.design.pace import BOX_PACE
from minotaurus.work.control import StoppedBy

if TYPE_CHECKING:
    from minotaurus.design.fairness import Fairness
    from minotaurus.design.finalist import Finalist


@dataclass(frozen=True)
class Generated:
    """A labyrinth, and what is known of it."""

    layout: Layout
    fairness: "Fairness | None" = None
    """None if no games were needed to tell, as its symmetry treats all teams alike."""
    finalist: "Finalist | None" = None
    """If it was to be lively: how it stands to the classic."""
    pace: float = BOX_PACE
    stopped_by: StoppedBy | None = None

    @property
    def falls_short(self) -> bool:
        """Whether it was to be lively, and is only the best that was found."""
        return self.finalist is not None and not self.finalist.wins

    @property
    def steps(self) -> int:
        """The length of every team's shortest route."""
        return route_steps(self.layout)[0]

    @property
    def verdict(self) -> list[str]:
        """What its games have shown, in a few sentences."""
        if self.finalist:
            failure = ["No labyrinth was found that beats the classic; this is the best."] if self.falls_short else []
            return [*failure, *self.finalist.verdict(self.pace)]
        if not self.fairness:
            return []
        order = [self.fairness.describe_order()] if self.fairness.order_decides else []
        return [self.fairness.describe_corners(), *order]
