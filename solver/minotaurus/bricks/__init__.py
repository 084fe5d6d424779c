"""From a design to real bricks: the stock at hand, the tiling, building steps, shops and LDraw."""
