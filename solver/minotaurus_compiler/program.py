"""From the functions that Python will call, and all that they call, to an object file."""

import ast
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir

from minotaurus_compiler import library
from minotaurus_compiler import operators as op
from minotaurus_compiler.calls import all_parameters
from minotaurus_compiler.emitting import BYTES, Body, Callee, call_python, number, type_of
from minotaurus_compiler.expressions import as_value
from minotaurus_compiler.kinds import (
    BOOL,
    CALLBACK,
    FLOAT,
    INT,
    NOTHING,
    Kind,
    Object,
    Record,
    Structure,
    Table,
    Untranslatable,
    is_direct,
    kinds_of,
    parameters_of,
    result_of,
    within,
)
from minotaurus_compiler.lasting import write_copier
from minotaurus_compiler.loading import target_machine
from minotaurus_compiler.names import Scope
from minotaurus_compiler.sources import definition_of
from minotaurus_compiler.statements import Statements
from minotaurus_compiler.vectors import I1, I32, I64, Vectors, intrinsic

Writer = Callable[[Body], None]


class Program:
    def __init__(self, entries: Sequence[Any]) -> None:
        self.is_direct = all(map(is_direct, entries))
        self.module = ir.Module()
        self.vectors = Vectors(self.module)
        self.sources: set[str] = set()
        """The names of the modules from which code, a constant or the layout of a class was taken."""
        self._callees: dict[Hashable, Callee] = {}
        self._unwritten: list[tuple[Callee, Writer]] = []
        self._calls: dict[str, set[str]] = {}
        """What each function calls, by their names."""
        self._switches: dict[Hashable, Any] = {}
        self._using_the_heap: set[str] = set()
        self._made: set[Kind] = set()
        exported = {function: self._export(function) for function in entries}
        while self._unwritten:
            self._write(*self._unwritten.pop())
        for function, callee in exported.items():
            if is_direct(function):
                self._check_direct(function, callee)
        self._set_switches()

    def object_file(self) -> bytes:
        machine = target_machine()
        self.module.triple = machine.triple
        self.module.data_layout = str(machine.target_data)
        module = llvm.parse_assembly(str(self.module))
        module.verify()
        # Loops over C arrays gain from being unrolled and vectorized. Sets of bits are vectors already.
        tuning = llvm.create_pipeline_tuning_options(speed_level=3 if self.is_direct else 2)
        tuning.loop_unrolling = tuning.loop_vectorization = self.is_direct
        tuning.slp_vectorization = False
        passes = llvm.create_pass_builder(machine, tuning)
        passes.getModulePassManager().run(module, passes)
        return bytes(machine.emit_object(module))

    # What a `Body` asks for

    def compiled(self, function: Any, parameters: tuple[Kind, ...]) -> Callee:
        self.sources.add(function.__module__)
        if not (result := result_of(function)):
            raise Untranslatable(f"{function.__qualname__} does not say what it returns")
        return self._declared(
            (function, parameters), function.__qualname__, parameters, result, partial(self._translate, function)
        )

    def copier(self, kind: Kind) -> Callee:
        return self._declared(kind, "copy to last", (kind,), kind, write_copier)

    def note_made(self, kind: Kind) -> None:
        self._made.add(kind)

    def may_move(self, kind: Object) -> Any:
        return self._switch(kind)

    def region(self, name: str) -> Any:
        region = self.module.add_metadata([name, self.module.add_metadata(["regions"]), I64(0)])
        return self.module.add_metadata([region, region, I64(0)])

    # Functions

    def _declared(self, key: Hashable, name: str, parameters: tuple[Kind, ...], result: Kind, write: Writer) -> Callee:
        """The function for this key, which `write` will fill."""
        if key not in self._callees:
            signature = ir.FunctionType(ir.LiteralStructType([I1, type_of(result)]), [I64, *map(type_of, parameters)])
            function = ir.Function(self.module, signature, f"{name}.{len(self._callees)}")
            function.linkage = "internal"
            function.attributes.add("nounwind")
            self._callees[key] = Callee(function, parameters, result)
            self._unwritten.append((self._callees[key], write))
        return self._callees[key]

    def _write(self, callee: Callee, write: Writer) -> None:
        kinds: dict[Hashable, Kind] = {}
        while True:
            callee.function.blocks.clear()
            body = Body(self, callee, kinds)
            self._guard_stack(body, callee)
            write(body)
            body.builder.unreachable()
            if body.is_settled:
                self._calls[callee.function.name] = {called.function.name for called in body.called}
                return

    def _guard_stack(self, body: Body, callee: Callee) -> None:
        """Python would raise where recursion runs off the thread's stack."""
        builder = body.builder
        end = body.field(body.heap, "stack_end")
        with body.when(builder.load(self._switch(callee.function.name))):
            here = builder.ptrtoint(intrinsic(builder, "frameaddress.p0", BYTES, I32(0)), I64)
            with body.when(builder.icmp_unsigned("<", here, body.load(end).code)):
                body.store(end, number(library.STACK_WAS_FULL))
                body.fail_if(I1(1))

    def _translate(self, function: Any, body: Body) -> None:
        node = definition_of(function)
        saved = {}
        frees = hasattr(function, "leaves_nothing")
        if frees or function is library.allocate:
            self._using_the_heap.add(body.builder.function.name)
        if frees:
            if body.result.holds_objects:
                raise Untranslatable(f"{function.__qualname__} returns an object that is freed")
            # What it frees is used again for other regions, so no access may be moved across its return.
            body.builder.function.attributes.add("noinline")
            saved = {name: body.read(body.heap, name) for name in ("top", "end", "depth")}
            body.store(body.field(body.heap, "depth"), op.arithmetic(body, ast.Add(), saved["depth"], number(1)))
        arguments = dict(zip(all_parameters(node), body.arguments, strict=True))
        result = Statements(body, Scope.of(function, ())).run(node, arguments, kinds_of(function))
        for name, value in saved.items():
            body.store(body.field(body.heap, name), value)
        body.leave(as_value(result))

    def _export(self, function: Any) -> Callee:
        """As `failed = name(heap, arguments, result)`, with addresses for all three. Other threads run meanwhile."""
        callee = self.compiled(function, (parameters := parameters_of(function)).items)
        for kind in within(callee.result, set()):
            if (
                isinstance(kind, Table | Structure)
                or kind == CALLBACK
                or (isinstance(kind, Record) and kind.can_change)
            ):
                raise Untranslatable(f"{function.__qualname__} cannot give Python a {kind}")
        for kind in parameters.items[1:]:
            self._made |= within(kind, set())
        entry = ir.Function(self.module, ir.FunctionType(I64, [I64] * 3), function.__qualname__)
        builder = ir.IRBuilder(entry.append_basic_block())
        (heap, source, target) = entry.args
        packed = builder.load(builder.inttoptr(source, type_of(parameters).as_pointer()), align=8)
        arguments = [builder.extract_value(packed, index) for index in range(len(parameters.items))]
        thread = call_python(builder, "PyEval_SaveThread", I64)
        outcome = builder.call(callee.function, [heap, *arguments])
        call_python(builder, "PyEval_RestoreThread", ir.VoidType(), thread)
        result = builder.inttoptr(target, type_of(callee.result).as_pointer())
        builder.store(builder.extract_value(outcome, 1), result, align=8)
        builder.ret(builder.zext(builder.extract_value(outcome, 0), I64))
        return callee

    # What is known only of the whole

    def _switch(self, key: Hashable) -> Any:
        """A constant that is set when all is written. LLVM then drops the checks that are not needed."""
        if key not in self._switches:
            switch = self._switches[key] = ir.GlobalVariable(self.module, I1, f"switch.{len(self._switches)}")
            switch.global_constant = True
            switch.linkage = "internal"
        return self._switches[key]

    def _set_switches(self) -> None:
        for key, switch in self._switches.items():
            if isinstance(key, str):
                switch.initializer = I1(key in self._reached_from(key))
            else:
                # A row may be made before the kind of its items is known.
                switch.initializer = I1(key in self._callees and (key in self._made or not isinstance(key, Record)))

    def _reached_from(self, name: str) -> set[str]:
        reached = set[str]()
        left = [name]
        while left:
            left += (new := self._calls[left.pop()] - reached)
            reached |= new
        return reached

    def _check_direct(self, function: Any, callee: Callee) -> None:
        """It is called with no heap, and without the GIL."""
        kinds = [kind for kind in callee.parameters if not isinstance(kind, Structure)]
        if not {*kinds, callee.result} <= {NOTHING, BOOL, INT, FLOAT}:
            raise Untranslatable(f"{function.__qualname__} takes a C structure, so all else must be numbers")
        for name in {callee.function.name, *self._reached_from(callee.function.name)}:
            if name in self._using_the_heap or name in self._reached_from(name):
                raise Untranslatable(f"{function.__qualname__} takes a C structure: it may make no object, nor recurse")
