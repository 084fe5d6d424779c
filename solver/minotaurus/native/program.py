"""From the functions that Python will call, and all that they call, to an object file."""

import ast
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir

from minotaurus.native import operators as op
from minotaurus.native.emitting import Body, Callee, number, type_of
from minotaurus.native.expressions import as_value
from minotaurus.native.kinds import Kind, Untranslatable, kinds_of, result_of
from minotaurus.native.loading import target_machine
from minotaurus.native.names import Scope, definition_of
from minotaurus.native.objects import parameters_of
from minotaurus.native.statements import Statements
from minotaurus.native.vectors import I1, I64, Vectors


class Program:
    def __init__(self, entries: Iterable[Any]) -> None:
        self.module = ir.Module()
        self.vectors = Vectors(self.module)
        self.sources: set[str] = set()
        """The names of the modules from which code was taken."""
        self._callees: dict[Hashable, Callee] = {}
        self._unwritten: list[tuple[Callee, Callable[[Body], None]]] = []
        for function in entries:
            self._export(function)
        while self._unwritten:
            self._write(*self._unwritten.pop())

    def object_file(self) -> bytes:
        machine = target_machine()
        self.module.triple, self.module.data_layout = machine.triple, str(machine.target_data)
        module = llvm.parse_assembly(str(self.module))
        module.verify()
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
        passes = llvm.create_pass_builder(machine, tuning)
        passes.getModulePassManager().run(module, passes)
        return bytes(machine.emit_object(module))

    def note_source(self, function: Any) -> None:
        self.sources.add(function.__module__)

    def compiled(self, function: Any, parameters: tuple[Kind, ...]) -> Callee:
        self.note_source(function)
        if not (result := result_of(function)):
            raise Untranslatable(f"{function.__qualname__} does not say what it returns")
        return self.written((function, parameters), parameters, result, partial(_translate, function))

    def written(self, key: Hashable, parameters: tuple[Kind, ...], result: Kind, write: Callable[..., None]) -> Callee:
        """The function for this key, which `write` will fill."""
        if key not in self._callees:
            signature = ir.FunctionType(ir.LiteralStructType([I1, type_of(result)]), [I64, *map(type_of, parameters)])
            name = (write.args[0] if isinstance(write, partial) else write).__qualname__
            function = ir.Function(self.module, signature, self.module.get_unique_name(f"{name}.{len(self._callees)}"))
            function.linkage = "internal"
            function.attributes.add("nounwind")
            self._callees[key] = Callee(function, parameters, result)
            self._unwritten.append((self._callees[key], write))
        return self._callees[key]

    def _write(self, callee: Callee, write: Callable[[Body], None]) -> None:
        kinds: dict[Hashable, Kind] = {}
        while True:
            callee.function.blocks.clear()
            write(body := Body(self, callee, kinds))
            body.builder.unreachable()
            if body.is_settled:
                return

    def _export(self, function: Any) -> None:
        """As `failed = name(heap, arguments, result)`, with addresses for all three."""
        callee = self.compiled(function, (parameters := parameters_of(function)).items)
        entry = ir.Function(self.module, ir.FunctionType(I64, [I64] * 3), function.__qualname__)
        builder, (heap, source, target) = ir.IRBuilder(entry.append_basic_block()), entry.args
        packed = builder.load(builder.inttoptr(source, type_of(parameters).as_pointer()), align=8)
        arguments = [builder.extract_value(packed, index) for index in range(len(parameters.items))]
        outcome = builder.call(callee.function, [heap, *arguments])
        builder.store(
            builder.extract_value(outcome, 1), builder.inttoptr(target, type_of(callee.result).as_pointer()), 8
        )
        builder.ret(builder.zext(builder.extract_value(outcome, 0), I64))


def _translate(function: Any, body: Body) -> None:
    node, saved = definition_of(function), {}
    if getattr(function, "leaves_nothing", False):
        if body.result.holds_objects:
            raise Untranslatable(f"{function.__qualname__} returns an object that is freed")
        saved = {name: body.read(body.heap, name) for name in ("top", "end", "depth")}
        body.store(body.field(body.heap, "depth"), op.arithmetic(body, ast.Add(), saved["depth"], number(1)))
    arguments = {parameter.arg: value for parameter, value in zip(node.args.args, body.arguments, strict=True)}
    result = Statements(body, Scope(function.__globals__, ())).run(node, arguments, kinds_of(function))
    for name, value in saved.items():
        body.store(body.field(body.heap, name), value)
    body.leave(as_value(result))
