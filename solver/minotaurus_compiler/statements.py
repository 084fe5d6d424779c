"""Translates statements."""

import ast
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from minotaurus_compiler.calls import Calls, Kinds
from minotaurus_compiler.emitting import NONE, Body, Place, Value
from minotaurus_compiler.expressions import as_value
from minotaurus_compiler.kinds import Kind, Object, Record, Row, Structure, Table, Untranslatable, kind_of
from minotaurus_compiler.names import Closure, Meaning, Scope, Variable
from minotaurus_compiler.sources import modules_behind_all
from minotaurus_compiler.vectors import I1


class Statements(Calls):
    """One call of a function. Each statement's method says whether control never gets past it."""

    def __init__(self, body: Body, scope: Scope) -> None:
        super().__init__(body, scope)
        self._loops_open: list[tuple[Any, Any]] = []
        """Where `continue` and `break` go."""
        self._result = Variable(body, (*scope.path, "return"))
        self._exit: Any = None
        self._take: Callable[[Meaning], object] | None = None

    def run(
        self,
        node: ast.FunctionDef | ast.Lambda,
        arguments: Mapping[str, Meaning],
        kinds: Kinds,
        take: Callable[[Meaning], object] | None = None,
    ) -> Meaning:
        body = self.body
        path = self.scope.path
        for name, argument in arguments.items():
            if isinstance(argument, Value):
                self.scope.names[name] = variable = Variable(body, (*path, name), kinds.get(name))
                variable.set(argument)
            else:
                self.scope.names[name] = argument
        if isinstance(node, ast.Lambda):
            return self.meaning(node.body)
        self._note_aliases(node.returns, *(parameter.annotation for parameter in node.args.args))
        self._result = Variable(body, (*path, "return"), kinds.get("return"))
        self._exit = body.block()
        self._take = take
        if not self._block(node.body):
            self._result.set(NONE)
        body.go(self._exit, self._exit)
        return self._result.get() if self._result.place else NONE

    def _note_aliases(self, *annotations: ast.expr | None) -> None:
        self.body.program.sources |= modules_behind_all(self.scope.module["__name__"], annotations)

    def _block(self, statements: Sequence[ast.stmt]) -> bool:
        for node in statements:
            try:
                if not (translate := getattr(self, f"_{type(node).__name__}", None)):
                    raise Untranslatable(f"there is no {type(node).__name__}")
                if translate(node):
                    return True
            except Exception as error:
                error.add_note(f"{self.scope.module['__name__']}, line {node.lineno}")
                raise
        return False

    def _Expr(self, node: ast.Expr) -> None:
        match node.value:
            case ast.Yield(ast.expr() as item) if self._take:
                self._take(self.meaning(item))
            case ast.YieldFrom(items) if self._take:
                self.iterate(node, self.meaning(items), self._take)
            case other:
                self.meaning(other)

    def _Pass(self, node: ast.Pass) -> None:
        pass

    def _Assert(self, node: ast.Assert) -> bool:
        holds = self.test(node.test)
        self.body.fail_if(I1(not holds) if isinstance(holds, bool) else self.body.builder.not_(holds))
        if holds is False:
            self.body.builder.unreachable()
            self.body.builder.position_at_end(self.body.block())
        return holds is False

    def _FunctionDef(self, node: ast.FunctionDef) -> None:
        if node.decorator_list:
            raise Untranslatable("an inner function takes no decorator")
        self.scope.bind(node.name, Closure(node, self.scope), node)

    def _Return(self, node: ast.Return) -> bool:
        self._result.set(self.value(node.value, self._result.declared) if node.value else NONE)
        self.body.go(self._exit)
        return True

    def _Assign(self, node: ast.Assign) -> None:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(parts)):
                meanings = self.unpacked(parts, [self._hint_for(target) for target in targets])
                for pair in zip(targets, meanings, strict=True):
                    self.assign(*pair)
                return
        meaning = self.meaning(node.value, self._hint_for(node.targets[0]))
        for target in node.targets:
            self.assign(target, meaning)

    def _hint_for(self, target: ast.expr) -> Kind | None:
        match target:
            case ast.Name(name) if isinstance(variable := self.scope.names.get(name), Variable):
                return variable.declared
            case ast.Attribute(ast.Name()) | ast.Subscript(ast.Name() | ast.Attribute(ast.Name())):
                with self.body.unreached():
                    kind = self.body.present(self.value(target.value)).kind
                if isinstance(target, ast.Attribute) and isinstance(kind, Object) and target.attr in kind.fields:
                    return kind.fields[target.attr][1]
                return kind.value if isinstance(kind, Table) else None
        return None

    def _AnnAssign(self, node: ast.AnnAssign) -> None:
        """This is the one way to turn a set of bits into one of another width."""
        if not isinstance(node.target, ast.Name) or not node.value:
            raise Untranslatable("only a name can be annotated, as it is set")
        self._note_aliases(node.annotation)
        name = node.target.id
        kind = kind_of(eval(ast.unparse(node.annotation), self.scope.module))
        value = self.body.convert(self.value(node.value, kind), kind, resizing=True)
        variable = self.scope.names.setdefault(name, Variable(self.body, (*self.scope.path, name), kind))
        if not isinstance(variable, Variable) or variable.declared != kind:
            raise Untranslatable(f"{name} has another meaning already")
        variable.set(value)

    def _AugAssign(self, node: ast.AugAssign) -> None:
        def changed(found: Meaning | Place) -> Value:
            before = self.body.load(found) if isinstance(found, Place) else as_value(found)
            return self.operate(node, node.op, before, self.value(node.value))

        match node.target:
            case ast.Attribute(owner, name):
                whole = self.body.present(self.value(owner))
                self._set_attribute(node, whole, name, changed(self.attribute(node, whole, name)))
            case ast.Subscript(items, index):
                whole = self.body.present(self.value(items))
                at = self.value(index)
                self._set_item(node.target, whole, at, changed(self.item(node, whole, at)))
            case target:
                self.assign(target, changed(self.locate(target)))

    def assign(self, target: ast.expr, meaning: Meaning) -> None:
        body = self.body
        scope = self.scope
        match target:
            case ast.Name("_"):
                pass
            case ast.Name(name) if isinstance(meaning, Value):
                variable = scope.names.setdefault(name, Variable(body, (*scope.path, name)))
                if not isinstance(variable, Variable):
                    raise Untranslatable(f"{name} has another meaning already")
                variable.set(meaning)
            case ast.Name(name):
                scope.bind(name, meaning, target)
            case ast.Tuple(targets) if len(parts := body.parts(as_value(meaning))) == len(targets):
                for pair in zip(targets, parts, strict=True):
                    self.assign(*pair)
            case ast.Attribute(owner, name):
                self._set_attribute(target, body.present(self.value(owner)), name, as_value(meaning))
            case ast.Subscript(items, index):
                self._set_item(target, body.present(self.value(items)), self.value(index), as_value(meaning))
            case _:
                raise Untranslatable(f"this cannot be assigned to {ast.unparse(target)}")

    def _set_attribute(self, site: ast.AST, owner: Value, name: str, value: Value) -> None:
        if isinstance(owner.kind, Structure):
            self._put(self.attribute(site, owner, name), value)
        elif isinstance(owner.kind, Record) and (
            not owner.kind.can_change or owner.kind.cls.__setattr__ is not object.__setattr__
        ):
            raise Untranslatable(f"the fields of {owner.kind.cls.__name__} cannot be set")
        else:
            self._put(self.body.field(owner, name), value)

    def _set_item(self, site: ast.AST, whole: Value, index: Value, value: Value) -> None:
        if isinstance(whole.kind, Row | Structure):
            self._put(self.item(site, whole, index), value)
        else:
            self.call_method(site, whole, "__setitem__", index, value)

    def _put(self, place: Meaning | Place, value: Value) -> None:
        if not isinstance(place, Place):
            raise Untranslatable("in a C structure, only numbers can be set")
        self.body.store(place, value)

    def _If(self, node: ast.If) -> bool:
        if isinstance(holds := self.test(node.test), bool):
            return self._block(node.body if holds else node.orelse)
        after = self.body.block()
        with self.body.when(holds):
            ends = self._block(node.body)
            self.body.go(after)
        ends &= self._block(node.orelse)
        self.body.go(after, after)
        return ends

    def _While(self, node: ast.While) -> bool:
        body = self.body
        start = self.body.block()
        after = self.body.block()
        body.go(start, start)
        holds = self.test(node.test)
        with body.when(I1(holds) if isinstance(holds, bool) else holds):
            self._loop_body(node.body, after)
            body.go(start)
        self._block(node.orelse)
        body.go(after, after)
        return holds is True and not any(isinstance(inner, ast.Break) for inner in ast.walk(node))

    def _For(self, node: ast.For) -> None:
        after = self.body.block()

        def each(item: Meaning) -> None:
            self.assign(node.target, item)
            self._loop_body(node.body, after)

        self.iterate(node, self.meaning(node.iter), each)
        self._block(node.orelse)
        self.body.go(after, after)

    def _loop_body(self, statements: Sequence[ast.stmt], after: Any) -> None:
        self._loops_open.append((onward := self.body.block(), after))
        self._block(statements)
        self._loops_open.pop()
        self.body.go(onward, onward)

    def _Continue(self, node: ast.Continue) -> bool:
        self.body.go(self._loops_open[-1][0])
        return True

    def _Break(self, node: ast.Break) -> bool:
        self.body.go(self._loops_open[-1][1])
        return True
