"""The shortcuts that give a result a wide proof zone, so that one proof settles many states."""
