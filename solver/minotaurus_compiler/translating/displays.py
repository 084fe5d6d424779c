"""Translates the displays and comprehensions that make tuples, lists, dictionaries and generators."""

import ast
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from minotaurus_compiler.errors import Untranslatable
from minotaurus_compiler.kinds import (
    Fixed,
    Kind,
    Row,
    Table,
)
from minotaurus_compiler.translating.emitting import Value
from minotaurus_compiler.translating.expressions import Expressions, as_value
from minotaurus_compiler.translating.names import Meaning, Scope, Stream
from minotaurus_compiler.translating.vectors import I1


class Displays(Expressions):
    """Adds those to the other expressions."""

    def _Tuple(self, node: ast.Tuple, hint: Kind | None) -> Value:
        hints = hint.items if isinstance(hint, Fixed) else ()
        items = [as_value(item) for item in self.unpacked(node.elts, hints)]
        return self.body.packed(list(map(self.body.convert, items, hints)) if len(hints) == len(items) else items)

    def unpacked(self, nodes: Sequence[ast.expr], hints: Sequence[Kind | None]) -> list[Meaning]:
        """The items of a tuple or the arguments of a call, with each starred one spread out."""
        items: list[Meaning] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                items += self.body.parts(self.value(node.value))
            else:
                items.append(self.meaning(node, hints[len(items)] if len(items) < len(hints) else None))
        return items

    def _List(self, node: ast.List, hint: Kind | None) -> Value:
        def each(take: Callable[[Meaning], object]) -> None:
            for item in node.elts:
                if isinstance(item, ast.Starred):
                    self.iterate(item, self.meaning(item.value), take)
                else:
                    take(self.value(item))

        return self.row_of(node, Stream(each), hint)

    def _ListComp(self, node: ast.ListComp, hint: Kind | None) -> Value:
        return self.row_of(node, self._GeneratorExp(node, hint), hint)

    def _GeneratorExp(self, node: ast.GeneratorExp | ast.ListComp, hint: Kind | None) -> Stream:
        # Python works out what the first loop goes over at once, and all else when it is asked for an item.
        item = hint.item if isinstance(hint, Row) else None
        first = self.iterable(node, self.meaning(node.generators[0].iter))
        return self.once(lambda take: self._loops(first, node.generators, lambda it: take(it.meaning(node.elt, item))))

    def _Dict(self, node: ast.Dict, hint: Kind | None) -> Value:
        if not isinstance(hint, Table):
            raise Untranslatable("a dictionary must have its kind declared")
        table = self.body.new(hint)
        for key, value in zip(node.keys, node.values, strict=True):
            if not key:
                raise Untranslatable("there is no **")
            self.call_method(node, table, "__setitem__", self.value(key), self.value(value))
        return table

    def _DictComp(self, node: ast.DictComp, hint: Kind | None) -> Value:
        table = self._Dict(ast.Dict([], []), hint)

        def put(inner: Displays) -> None:
            inner.call_method(node, table, "__setitem__", inner.value(node.key), inner.value(node.value))

        self._loops(self.meaning(node.generators[0].iter), node.generators, put)
        return table

    def _loops(self, items: Meaning, loops: list[ast.comprehension], innermost: Callable[..., object]) -> None:
        loop, *others = loops
        scope = Scope(
            self.scope.module,
            (*self.scope.path, id(loop)),
            self.scope,
            is_comprehension=True,
            own=frozenset(it.id for it in ast.walk(loop.target) if isinstance(it, ast.Name)),
            lifetime=self.body.scratch.current,
        )
        body = self.body
        inner = type(self)(self.body, scope)

        def each(item: Meaning) -> None:
            inner.assign(loop.target, item)
            with ExitStack() as conditions:
                for condition in loop.ifs:
                    holds = inner.test(condition)
                    conditions.enter_context(body.when(I1(holds) if isinstance(holds, bool) else holds))
                if others:
                    inner._loops(inner.meaning(others[0].iter), others, innermost)
                else:
                    innermost(inner)

        self.iterate(loop.iter, items, each)
