"""The board on screen: zoom, pan, layers, animation, and the input that tools receive."""
