"""Proof zones (partition search): every result comes with a set of states of which it is just as true."""
