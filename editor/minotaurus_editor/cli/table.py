"""Every command and its module, in the order of `--help`. A module is imported only when its command is run."""

COMMANDS = {
    "check": "check",
    "show": "show",
    "layouts": "layouts",
    "moves": "moves",
    "solve": "solve",
    "intercept": "intercept",
    "analyse": "analyse",
    "odds": "odds",
    "parts": "parts",
    "stencil": "stencil",
    "render": "render",
    "import": "importing",
    "playtest": "playtest",
    "generate": "generate",
    "compose": "compose",
    "review": "review",
    "book": "book",
}
