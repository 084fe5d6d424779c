"""Lists of parts in the forms that BrickLink and Rebrickable import. They hold catalogue numbers and no names."""

from collections import Counter
from collections.abc import Mapping
from xml.etree import ElementTree

from minotaurus.design.bricks.stock import Part, catalogue


def bricklink_xml(parts: Mapping[Part, int]) -> str:
    """A wanted list. BrickLink refuses one that has an XML declaration."""
    inventory = ElementTree.Element("INVENTORY")
    for (number, colour), count in _lots(parts, "bricklink").items():
        item = ElementTree.SubElement(inventory, "ITEM")
        for tag, value in {"ITEMTYPE": "P", "ITEMID": number, "COLOR": colour, "MINQTY": count}.items():
            ElementTree.SubElement(item, tag).text = str(value)
    ElementTree.indent(inventory)
    return ElementTree.tostring(inventory, encoding="unicode", short_empty_elements=False) + "\n"


def rebrickable_csv(parts: Mapping[Part, int]) -> str:
    rows = [f"{number},{colour},{count}\n" for (number, colour), count in _lots(parts, "rebrickable").items()]
    return "Part,Color,Quantity\n" + "".join(rows)


def _lots(parts: Mapping[Part, int], shop: str) -> Counter[tuple[str, int]]:
    lots: Counter[tuple[str, int]] = Counter()
    for part, count in parts.items():
        for number in catalogue()["numbers"][part.shape or part.use]:
            lots[number, catalogue()["colours"][part.use][shop]] += count
    return lots
