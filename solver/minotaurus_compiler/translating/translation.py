"""From the functions that Python will call, and all that they call, to an object file."""

import ast
import json
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from llvmlite import binding as llvm, ir

from minotaurus_compiler.errors import Reason, Untranslatable, code_of_line
from minotaurus_compiler.kinds import (
    CALLBACK,
    Kind,
    Object,
    Record,
    SizeClass,
    Table,
    kinds_of,
    parameters_of,
    result_of,
    within,
)
from minotaurus_compiler.linking import target_machine
from minotaurus_compiler.translating import library, operators as op, wide
from minotaurus_compiler.translating.body import Body
from minotaurus_compiler.translating.calls import all_parameters
from minotaurus_compiler.translating.emitting import BYTES, HEAP, Callee, call_python, copy_memory, number, type_of
from minotaurus_compiler.translating.expressions import as_value
from minotaurus_compiler.translating.lasting import write_copier
from minotaurus_compiler.translating.names import Scope
from minotaurus_compiler.translating.sources import definition_of
from minotaurus_compiler.translating.statements import Statements
from minotaurus_compiler.translating.vectors import I1, I32, I64, Vectors, intrinsic

Writer = Callable[[Body], None]


class Translation:
    """The `entries` and all that they call, as LLVM's instructions. A refusal raises `Untranslatable`."""

    def __init__(self, entries: Sequence[Any], size_class: SizeClass = ()) -> None:
        self.size_class = size_class
        self.module = ir.Module()
        self.vectors = Vectors(self.module)
        self.texts = set[str]()
        """The constant ones, which Python must know in case they are returned."""
        self._source_modules: list[str] = []
        self._has_wide_values = False
        self._callees: dict[Hashable, Callee] = {}
        self._unwritten: list[tuple[Callee, Writer]] = []
        self._calls: dict[str, set[str]] = {}
        """What each function calls, by their names."""
        self._switches: dict[tuple[str, Any], Any] = {}
        self._scratch_sizes: dict[str, int] = {}
        self._made: set[Kind] = set()
        for function in entries:
            self._export(function)
        while self._unwritten:
            self._write(*self._unwritten.pop())
        self._set_switches()

    def compiled(self) -> bytes:
        """What `linking.link` takes: a line that lists the source modules and the texts, and then the object file."""
        machine = target_machine()
        self.module.triple = machine.triple
        self.module.data_layout = str(machine.target_data)
        module = llvm.parse_assembly(str(self.module))
        module.verify()
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_unrolling = False
        # Masks that fit the registers are vectors already.
        tuning.loop_vectorization = tuning.loop_interleaving = self._has_wide_values
        tuning.slp_vectorization = False
        passes = llvm.create_pass_builder(machine, tuning)
        passes.getModulePassManager().run(module, passes)
        header = json.dumps([self._source_modules, sorted(self.texts)])
        return header.encode() + b"\n" + bytes(machine.emit_object(module))

    # What a `Body` asks for

    def callee(self, function: Any, parameters: tuple[Kind, ...]) -> Callee:
        """The machine code of a Python function, for arguments of these kinds."""
        if not (result := result_of(function, self.size_class)):
            raise Untranslatable(f"{function.__qualname__} does not say what it returns")
        write = partial(self._translate, function)
        is_ours = function.__module__ in (library.__name__, wide.__name__)
        return self._declared((function, parameters), function.__qualname__, parameters, result, write, not is_ours)

    def copier(self, kind: Kind) -> Callee:
        """The function that moves a value of this kind to lasting memory."""
        return self._declared(kind, "copy to last", (kind,), kind, self._write_copier, names_its_lines=False)

    def code_of_line(self, module: str, line: int) -> int:
        """The number by which a failure names this line."""
        if module not in self._source_modules:
            self._source_modules.append(module)
        return code_of_line(self._source_modules.index(module), line)

    def note_made(self, kind: Kind) -> None:
        """Machine code makes objects of this kind."""
        self._made.add(kind)

    def is_made(self, kind: Record) -> Any:
        """A constant that says whether any instance is made by machine code, or is an argument of an entry."""
        return self._switch(("is made", kind))

    def may_move(self, kind: Object) -> Any:
        """A constant that says whether any object of this kind is ever moved to lasting memory."""
        return self._switch(("may move", kind))

    def region(self, name: str) -> Any:
        """LLVM's tag for the places of one `Place.region`."""
        region = self.module.add_metadata([name, self.module.add_metadata(["regions"]), I64(0)])
        return self.module.add_metadata([region, region, I64(0)])

    # Functions

    def _declared(
        self, key: Hashable, name: str, parameters: tuple[Kind, ...], result: Kind, write: Writer, names_its_lines: bool
    ) -> Callee:
        """The function for this key, which `write` will fill."""
        if key not in self._callees:
            returned = ir.LiteralStructType([I64, type_of(result)])
            signature = ir.FunctionType(returned, [I64, I64, *map(type_of, parameters)])
            function = ir.Function(self.module, signature, f"{name}.{len(self._callees)}")
            function.linkage = "internal"
            function.attributes.add("nounwind")
            self._callees[key] = Callee(function, parameters, result, names_its_lines)
            self._unwritten.append((self._callees[key], write))
        return self._callees[key]

    def _write(self, callee: Callee, write: Writer) -> None:
        kinds: dict[Hashable, Kind] = {}
        while True:
            callee.function.blocks.clear()
            body = Body(self, callee, kinds)
            write(body)
            body.finish()
            if body.is_settled:
                self._scratch_sizes[callee.function.name] = body.scratch.size
                self._calls[callee.function.name] = {called.function.name for called in body.called}
                return

    def _guard_stacks(self, body: Body) -> None:
        """Python would raise where recursion runs off the thread's stack, or off the scratch memory."""
        builder = body.builder
        name = builder.function.name
        with body.when(builder.load(self._switch(("recurses", name)))):
            here = builder.ptrtoint(intrinsic(builder, "frameaddress.p0", BYTES, I32(0)), I64)
            body.fail_if(builder.icmp_unsigned("<", here, body.read(body.heap, "stack_end").code), Reason.STACK)
        with body.when(builder.load(self._switch(("has scratch", name)))):
            needed = body.scratch_end()
            body.fail_if(builder.icmp_unsigned(">", needed, body.read(body.heap, "scratch_end").code), Reason.STACK)

    def _write_copier(self, body: Body) -> None:
        self._guard_stacks(body)
        write_copier(body)

    def _translate(self, function: Any, body: Body) -> None:
        node = definition_of(function)
        if function.__module__ == wide.__name__:
            self._has_wide_values = True
            if not function.__name__.startswith("_"):
                # A copy of its loops for every operator would take minutes to compile.
                body.builder.function.attributes.add("noinline")
        elif function.__module__ != library.__name__:
            body.line = self.code_of_line(function.__module__, node.lineno)
        if function is library.find_item:
            body.builder.function.attributes.add("noinline")
            body.builder.function.attributes.add("cold")
        elif function.__module__ == library.__name__:
            # LLVM counts the checks, though they hardly ever fail, and would think these small functions too large.
            body.builder.function.attributes.add("inlinehint")
        self._guard_stacks(body)
        saved = {}
        if hasattr(function, "leaves_nothing"):
            if body.result.holds_objects:
                raise Untranslatable(f"{function.__qualname__} returns an object that is freed")
            # What it frees is used again for other regions, so no access may be moved across its return.
            body.builder.function.attributes.add("noinline")
            saved = {name: body.read(body.heap, name) for name in ("top", "end", "depth")}
            body.store(body.field(body.heap, "depth"), op.arithmetic(body, ast.Add(), saved["depth"], number(1)))
        arguments = dict(zip(all_parameters(node), body.arguments, strict=True))
        result = Statements(body, Scope.of(function, ())).run(node, arguments, kinds_of(function, self.size_class))
        for name, value in saved.items():
            body.store(body.field(body.heap, name), value)
        body.leave(as_value(result))

    def _export(self, function: Any) -> None:
        """As `failure = name(heap, arguments, result)`, with addresses for all three. Other threads run meanwhile."""
        parameters = parameters_of(function, self.size_class)
        callee = self.callee(function, parameters.items)
        for kind in within(callee.result, set()):
            if isinstance(kind, Table) or kind == CALLBACK or (isinstance(kind, Record) and kind.can_change):
                raise Untranslatable(f"{function.__qualname__} cannot give Python a {kind}")
        for kind in parameters.items[1:]:
            self._made |= within(kind, set())
        entry = ir.Function(self.module, ir.FunctionType(I64, [I64] * 3), function.__qualname__)
        builder = ir.IRBuilder(entry.append_basic_block())
        heap, source, target = entry.args

        def pointer(address: Any, offset: int, kind: Kind) -> Any:
            return builder.inttoptr(builder.add(address, I64(offset)), type_of(kind).as_pointer())

        arguments = []
        offset = 0
        for kind in parameters.items:
            if kind.is_wide:
                arguments.append(builder.add(source, I64(offset)))
            else:
                arguments.append(builder.load(pointer(source, offset, kind), align=8))
            offset += kind.size
        scratch = builder.load(pointer(heap, *HEAP.fields["scratch_start"]))
        thread = call_python(builder, "PyEval_SaveThread", I64)
        outcome = builder.call(callee.function, [heap, scratch, *arguments])
        call_python(builder, "PyEval_RestoreThread", ir.VoidType(), thread)
        failure = builder.extract_value(outcome, 0)
        with builder.if_then(builder.icmp_unsigned("==", failure, I64(0))):
            result = builder.extract_value(outcome, 1)
            if callee.result.is_wide:
                copy_memory(builder, target, result, I64(callee.result.size))
            else:
                builder.store(result, pointer(target, 0, callee.result), align=8)
        builder.ret(failure)

    # What is known only of the whole

    def _switch(self, key: tuple[str, Any]) -> Any:
        """A constant that is set when all is written. LLVM then drops the checks that are not needed."""
        if key not in self._switches:
            switch = self._switches[key] = ir.GlobalVariable(self.module, I1, f"switch.{len(self._switches)}")
            switch.global_constant = True
            switch.linkage = "internal"
        return self._switches[key]

    def _set_switches(self) -> None:
        for key, switch in self._switches.items():
            switch.initializer = I1(self._answer(*key))

    def _answer(self, question: str, subject: Any) -> bool:
        match question:
            case "recurses":
                return subject in self._reached_from(subject)
            case "has scratch":
                return self._scratch_sizes[subject] > 0
            case "is made":
                return subject in self._made
        # It may move if it has a copier. A row may be made before the kind of its items is known.
        return subject in self._callees and (subject in self._made or not isinstance(subject, Record))

    def _reached_from(self, name: str) -> set[str]:
        reached = set[str]()
        left = [name]
        while left:
            new = self._calls[left.pop()] - reached
            left += new
            reached |= new
        return reached
