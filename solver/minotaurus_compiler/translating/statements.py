"""Translates statements."""

import ast
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from minotaurus_compiler.errors import Reason, Untranslatable
from minotaurus_compiler.kinds import INT, UNSET, Kind, Object, Record, Row, Table, kind_of
from minotaurus_compiler.translating.body import Body
from minotaurus_compiler.translating.calls import Calls, Kinds
from minotaurus_compiler.translating.emitting import NONE, Place, Value
from minotaurus_compiler.translating.expressions import as_value
from minotaurus_compiler.translating.names import Closure, Meaning, Scope, Variable, names_set_in
from minotaurus_compiler.translating.sources import unset_flags
from minotaurus_compiler.translating.vectors import I1, I64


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
        """Writes the function's text, and gives its result. A generator gives what it yields to `take`."""
        body = self.body
        path = self.scope.path
        self.scope.begin(body, arguments)
        for name, argument in arguments.items():
            if isinstance(argument, Value) and argument.kind.is_wide and name not in names_set_in(node):
                self.scope.variable(body, name).stand_for(body.convert(argument, kinds.get(name)))
            elif isinstance(argument, Value):
                self.scope.variable(body, name, kinds.get(name)).set(argument)
            else:
                self.scope.names[name] = argument
        if isinstance(node, ast.Lambda):
            return self.meaning(node.body)
        self._result = Variable(body, (*path, "return"), kinds.get("return"))
        self._exit = body.block()
        self._take = take
        if not self._block(node.body):
            self._result.set(NONE)
        body.go(self._exit, self._exit)
        return body.view(self._result.place) if self._result.place else NONE

    def _block(self, statements: Sequence[ast.stmt]) -> bool:
        return any(self._statement(node) for node in statements)

    def _statement(self, node: ast.stmt) -> bool:
        body = self.body
        module = self.scope.module["__name__"]
        outer_line = body.line
        if not self._is_library:
            body.line = body.program.code_of_line(module, node.lineno)
        try:
            if not (translate := getattr(self, f"_{type(node).__name__}", None)):
                raise Untranslatable(f"there is no {type(node).__name__}")
            with body.scratch.statement():
                return bool(translate(node))
        except Exception as error:
            error.add_note(f"{module}, line {node.lineno}")
            raise
        finally:
            body.line = outer_line

    def _Expr(self, node: ast.Expr) -> None:
        match node.value:
            case ast.Yield(ast.Name() as item) if self._take and not self.scope.outer:
                # Nothing but the generator itself can change its variables.
                self._take(self.fleeting(item))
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
        reason = Reason.ASSERTION
        if self._is_library and isinstance(node.msg, ast.Attribute):
            reason = Reason[node.msg.attr]
        self.body.fail_if(I1(not holds) if isinstance(holds, bool) else self.body.builder.not_(holds), reason)
        if holds is False:
            self.body.builder.unreachable()
            self.body.builder.position_at_end(self.body.block())
        return holds is False

    def _FunctionDef(self, node: ast.FunctionDef) -> None:
        if node.decorator_list:
            raise Untranslatable("an inner function takes no decorator")
        self.scope.bind(self.body, node.name, Closure(node, self.scope), node)

    def _Return(self, node: ast.Return) -> bool:
        self._result.set(self.operand(node.value, hint=self._result.declared) if node.value else NONE)
        self.body.go(self._exit)
        return True

    def _Assign(self, node: ast.Assign) -> None:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(parts)):
                meanings = self.unpacked(parts, [self._hint_for(target) for target in targets])
                for pair in zip(targets, meanings, strict=True):
                    self.assign(*pair)
                return
            case ast.Assign([ast.Name() as name]):
                self.assign(name, self.fleeting(node.value, self._hint_for(name)))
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
        if not isinstance(node.target, ast.Name) or not node.value:
            raise Untranslatable("only a name can be annotated, as it is set")
        kind = kind_of(eval(ast.unparse(node.annotation), self.scope.module), self.body.program.size_class)
        value = self.operand(node.value, hint=kind)
        self.scope.variable(self.body, node.target.id, kind).set(value)

    def _AugAssign(self, node: ast.AugAssign) -> None:
        def changed(found: Meaning | Place) -> Value:
            before = self.body.load(found) if isinstance(found, Place) else as_value(found)
            return self.operate(node, node.op, before, self.value(node.value))

        match node.target:
            case ast.Attribute(owner, name):
                whole = self.body.present(self.value(owner))
                self._set_attribute(whole, name, changed(self.attribute(node, whole, name)))
            case ast.Subscript(items, index):
                whole = self.body.present(self.value(items))
                at = self.value(index)
                self._set_item(node.target, whole, at, changed(self.item(node, whole, at)))
            case target:
                before = self.operand(target, node.value)
                self.assign(target, self.operate(node, node.op, before, self.operand(node.value)))

    def assign(self, target: ast.expr, meaning: Meaning) -> None:
        """`target = meaning`."""
        body = self.body
        scope = self.scope
        match target:
            case ast.Name("_"):
                pass
            case ast.Name(name) if isinstance(meaning, Value):
                scope.variable(body, name).set(meaning)
            case ast.Name(name):
                scope.bind(body, name, meaning, target)
            case ast.Tuple(targets):
                parts = body.parts(as_value(meaning))
                if len(parts) != len(targets):
                    raise Untranslatable(f"{len(parts)} items cannot be assigned to {ast.unparse(target)}")
                for pair in zip(targets, parts, strict=True):
                    self.assign(*pair)
            case ast.Attribute(owner, name):
                self._set_attribute(body.present(self.value(owner)), name, as_value(meaning))
            case ast.Subscript(items, index):
                self._set_item(target, body.present(self.value(items)), self.value(index), as_value(meaning))
            case _:
                raise Untranslatable(f"this cannot be assigned to {ast.unparse(target)}")

    def _set_attribute(self, owner: Value, name: str, value: Value) -> None:
        kind = owner.kind
        if isinstance(kind, Record):
            has_setter = kind.cls.__setattr__ is not object.__setattr__
            if not kind.can_change or has_setter or isinstance(getattr(kind.cls, name, None), property):
                raise Untranslatable(f"the field {name} of {kind.cls.__name__} cannot be set")
        self.body.store(self.body.field(owner, name), value)
        if isinstance(kind, Record) and name in unset_flags(kind):
            self._note_field_set(owner, kind, unset_flags(kind)[name])

    def _note_field_set(self, owner: Value, kind: Record, flag: int) -> None:
        """An instance that came from Python has all its fields, so only a class that is made here needs this."""
        body = self.body
        with body.when(body.builder.load(body.program.is_made(kind))):
            unset = body.field(owner, UNSET)
            body.store(unset, Value(INT, body.builder.and_(body.load(unset).code, I64(~flag))))

    def _set_item(self, site: ast.AST, whole: Value, index: Value, value: Value) -> None:
        if isinstance(whole.kind, Row):
            self.body.store(self.body.item(whole, index), value)
        else:
            self.call_method(site, whole, "__setitem__", index, value)

    def _If(self, node: ast.If) -> bool:
        holds = self.test(node.test)
        if isinstance(holds, bool):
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
        onward = self.body.block()
        self._loops_open.append((onward, after))
        self._block(statements)
        self._loops_open.pop()
        self.body.go(onward, onward)

    def _Continue(self, node: ast.Continue) -> bool:
        self.body.go(self._loops_open[-1][0])
        return True

    def _Break(self, node: ast.Break) -> bool:
        self.body.go(self._loops_open[-1][1])
        return True
