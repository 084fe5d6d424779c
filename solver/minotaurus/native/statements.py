"""Translates statements and calls."""

import ast
import inspect
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any

from minotaurus.native import library
from minotaurus.native import operators as op
from minotaurus.native.emitting import NONE, Body, Place, Value, number
from minotaurus.native.expressions import Expressions, as_value
from minotaurus.native.kinds import CALLBACK, INT, RANGE, Kind, Record, Row, Table, Untranslatable, kind_of, kinds_of
from minotaurus.native.names import Closure, Global, Meaning, Method, Scope, Stream, Variable, definition_of
from minotaurus.native.vectors import I1, I64, intrinsic

Kinds = Mapping[str, Kind | None]


class Statements(Expressions):
    """One call of a function. Each statement's method says whether control never gets past it."""

    def __init__(self, body: Body, scope: Scope) -> None:
        super().__init__(body, scope)
        self._loops_open: list[tuple[Any, Any]] = []
        """Where `continue` and `break` go."""
        self._result = Variable(body, (*scope.path, "return"))
        self._exit: Any = None
        self._take: Callable[[Meaning], object] = lambda _: None

    # Calls

    def _Call(self, node: ast.Call, hint: Kind | None) -> Meaning:
        body, callee = self.body, self.meaning(node.func)
        if isinstance(callee, Value) and callee.kind == CALLBACK:
            return body.call_back(callee, [self.value(argument) for argument in node.args])
        if isinstance(callee, Closure):
            scope = Scope(callee.scope.module, (*self.scope.path, id(node)), callee.scope)
            return Statements(body, scope).run(callee.node, self._arguments(node, _parameters(callee.node), {}), {})
        if isinstance(callee, Method) and isinstance(callee.function, str):
            return self._built_in_method(node, callee.function, callee.receiver)
        if isinstance(callee, Method):
            return self._call_as_written(node, callee.function, callee.receiver)
        if not isinstance(callee, Global):
            raise Untranslatable("only a function, a class or a callback can be called")
        if isinstance(callee.target, FunctionType):
            return self._call_as_written(node, callee.target)
        if callee.target.__module__ in ("builtins", "itertools"):
            return self._built_in(node, callee.target.__name__, hint)
        if issubclass(callee.target, tuple):
            defaults = {name: self.constant(default) for name, default in callee.target._field_defaults.items()}  # type: ignore[attr-defined]
            return self._named_tuple(node, Record(callee.target), defaults)
        self._call_as_written(node, callee.target.__init__, made := body.new(Record(callee.target)))
        return made

    def _arguments(self, node: ast.Call, names: Sequence[str], kinds: Kinds) -> dict[str, Meaning]:
        given = dict(zip(names, self.unpacked(node.args, [kinds.get(name) for name in names]), strict=False))
        return given | {str(word.arg): self.meaning(word.value, kinds.get(str(word.arg))) for word in node.keywords}

    def _call_as_written(self, node: ast.Call, function: Any, *receiver: Value) -> Meaning:
        names = _parameters(definition_of(function))
        given = self._arguments(node, names[len(receiver) :], _kinds_for(function, receiver))
        return self._enter(node, function, dict(zip(names, receiver, strict=False)) | given)

    def call(self, site: ast.AST, function: Any, *arguments: Meaning) -> Meaning:
        return self._enter(site, function, dict(zip(_parameters(definition_of(function)), arguments, strict=False)))

    def _enter(self, site: ast.AST, function: Any, given: dict[str, Meaning]) -> Meaning:
        """A generator, and a function that takes or gives no fixed kind, is written out in its caller."""
        body, node, kinds = self.body, definition_of(function), _kinds_for(function, list(given.values()))
        if function is library.copy_bytes:
            return body.copy_bytes(*map(as_value, given.values()))

        def inner() -> Statements:
            return Statements(body, Scope(function.__globals__, (*self.scope.path, id(site), id(node))))

        body.program.note_source(function)
        defaults = zip(reversed(_parameters(node)), reversed(node.args.defaults), strict=False)
        given = given | {name: inner().meaning(default) for name, default in defaults if name not in given}
        if inspect.isgeneratorfunction(function):
            return Stream(lambda take: inner().run(node, given, kinds, take))
        if not kinds.get("return") or not all(isinstance(argument, Value) for argument in given.values()):
            return inner().run(node, given, kinds)
        return body.call_source(
            function, *(body.convert(as_value(given[it]), kinds.get(it)) for it in _parameters(node))
        )

    def run(
        self,
        node: ast.FunctionDef | ast.Lambda,
        arguments: Mapping[str, Meaning],
        kinds: Kinds,
        take: Callable[[Meaning], object] | None = None,
    ) -> Meaning:
        """Writes the function's text. A generator gives what it yields to `take`."""
        body, path = self.body, self.scope.path
        for name, argument in arguments.items():
            if isinstance(argument, Value):
                self.scope.names[name] = variable = Variable(body, (*path, name), kinds.get(name))
                variable.set(argument)
            else:
                self.scope.names[name] = argument
        if isinstance(node, ast.Lambda):
            return self.meaning(node.body)
        self._result, self._exit = Variable(body, (*path, "return"), kinds.get("return")), body.block()
        self._take = take or self._take
        if not self._block(node.body):
            self._result.set(NONE)
        body.go(self._exit, self._exit)
        return self._result.get()

    def _named_tuple(self, node: ast.Call, kind: Record, defaults: Mapping[str, Meaning]) -> Value:
        kinds = {name: part for name, (_, part) in list(kind.fields.items())[1:]}
        given = {**defaults, **self._arguments(node, list(kinds), kinds)}
        return self.body.new(kind, [as_value(given[name]) for name in kinds])

    def _built_in_method(self, node: ast.Call, name: str, receiver: Value) -> Value:
        if not isinstance(receiver.kind, Record):
            return self.body.vector(name, INT, self.body.plain(receiver))
        return self._named_tuple(node, receiver.kind, {it: self.body.read(receiver, it) for it in receiver.kind.fields})

    def _built_in(self, node: ast.Call, name: str, hint: Kind | None) -> Meaning:
        body, first = self.body, node.args[0]
        if name in ("list", "tuple"):
            items = self.meaning(first, hint)
            return items if isinstance(first, ast.List | ast.ListComp) else self.row_of(node, items, hint)
        if name == "bool":
            return self._flag(self.test(first))
        if name in ("int", "iter"):
            return self.meaning(first) if name == "iter" else body.convert(self.value(first), INT)
        if name in ("len", "hash"):
            return (op.length if name == "len" else op.hash_of)(body, self.value(first))
        if name == "range" or (name in ("min", "max") and len(node.args) == 2):
            *_, one, other = number(0), *(body.convert(self.value(argument), INT) for argument in node.args)
            if name == "range" and len(node.args) <= 2:
                return body.packed([one, other], RANGE)
            return Value(INT, intrinsic(body.builder, f"s{name}.i64", I64, one.code, other.code))
        if not hasattr(library.Functions, name):
            raise Untranslatable(f"there is no {name}")
        return self._call_as_written(node, getattr(library.Functions, name))

    # Statements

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
            case ast.Yield(ast.expr() as item):
                self._take(self.meaning(item))
            case ast.YieldFrom(items):
                self.iterate(node, self.meaning(items), self._take)
            case other:
                self.meaning(other)

    def _Pass(self, node: ast.Pass) -> None:
        pass

    def _Assert(self, node: ast.Assert) -> None:
        holds = self.test(node.test)
        self.body.fail_if(I1(not holds) if isinstance(holds, bool) else self.body.builder.not_(holds))

    def _FunctionDef(self, node: ast.FunctionDef) -> None:
        self.scope.names[node.name] = Closure(node, self.scope)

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
                whole = self.body.present(self.value(target.value))
                if isinstance(target, ast.Attribute):
                    return self.body.field(whole, target.attr).kind
                return whole.kind.value if isinstance(whole.kind, Table) else None
        return None

    def _AnnAssign(self, node: ast.AnnAssign) -> None:
        """This is the one way to turn a set of bits into one of another width."""
        assert isinstance(node.target, ast.Name) and node.value
        kind = kind_of(eval(ast.unparse(node.annotation), self.scope.module))
        value = self.body.convert(self.value(node.value, kind), kind, resizing=True)
        self.scope.names[node.target.id] = Variable(self.body, (*self.scope.path, node.target.id), kind)
        self.assign(node.target, value)

    def _AugAssign(self, node: ast.AugAssign) -> None:
        place = self.locate(node.target)
        before = self.body.load(place) if isinstance(place, Place) else as_value(place)
        self.assign(node.target, self.operate(node, node.op, before, self.value(node.value)))

    def assign(self, target: ast.expr, meaning: Meaning) -> None:
        body, names = self.body, self.scope.names
        match target:
            case ast.Name("_"):
                pass
            case ast.Name(name) if isinstance(meaning, Value):
                if not isinstance(variable := names.get(name), Variable):
                    names[name] = variable = Variable(body, (*self.scope.path, name))
                variable.set(meaning)
            case ast.Name(name) if not isinstance(names.get(name), Variable):
                names[name] = meaning
            case ast.Tuple(targets):
                for inner, part in zip(targets, body.parts(as_value(meaning)), strict=True):
                    self.assign(inner, part)
            case ast.Attribute(owner, name):
                body.store(body.field(body.present(self.value(owner)), name), as_value(meaning))
            case ast.Subscript(whole, index):
                if isinstance((items := body.present(self.value(whole))).kind, Table):
                    self.call_method(target, items, "__setitem__", self.value(index), meaning)
                else:
                    body.store(body.item(items, self.value(index)), as_value(meaning))
            case _:
                raise Untranslatable(f"nothing can be assigned to {ast.unparse(target)}")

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
        body, start, after = self.body, self.body.block(), self.body.block()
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


def _parameters(node: ast.FunctionDef | ast.Lambda) -> list[str]:
    return [argument.arg for argument in node.args.args]


def _kinds_for(function: Any, arguments: Sequence[Meaning]) -> Kinds:
    """The methods of lists and dictionaries take the kinds that their receiver holds."""
    kind = arguments[0].kind if arguments and isinstance(arguments[0], Value) else None
    if isinstance(kind, Row) and function in vars(library.RowMethods).values():
        return kinds_of(function) | {"item": kind.item, "wanted": kind.item}
    if isinstance(kind, Table) and function in vars(library.TableMethods).values():
        return kinds_of(function) | {"key": kind.key, "value": kind.value}
    return kinds_of(function)
