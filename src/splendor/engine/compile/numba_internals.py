"""Extends private parts of Numba: its calls, linking and cache. Retest these on each upgrade."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from llvmlite import binding
from numba import types
from numba.core import caching
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher, cpu_target

from splendor.engine.compile.cache import compiled_folder


class InnerFunction(CPUDispatcher):  # type: ignore[misc]
    """A function that only compiled code calls. Its integer arguments become `int64`s.

    Numba would otherwise compile it again for each type of integer, and even for each constant.
    """

    def __init__(self, function: Any, **options: Any) -> None:
        options |= {"nopython": True, "no_cpython_wrapper": True}
        super().__init__(function, targetoptions=options, pipeline_class=_OnlyForCallers)
        self._versions = list[tuple[Callable[[Any], bool], InnerFunction]]()

    def add_version(self, applies: Callable[[Any], bool], version: "InnerFunction") -> None:
        """Has another function called in place of this one, if it applies to the argument types."""
        self._versions.append((applies, version))

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return CPUDispatcher.get_call_template(self._version(args), [*map(_widened, args)], kws)

    def get_overload(self, args: Any) -> Any:
        return CPUDispatcher.get_overload(self._version(args), args)

    def _version(self, args: Any) -> "InnerFunction":
        return next((version for applies, version in self._versions if applies(args)), self)


def _widened(kind: Any) -> Any:
    if isinstance(kind, types.Tuple):
        return types.Tuple([*map(_widened, kind)])
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """Only shrinks the code, so that it is quick to link and to inline."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes = binding.create_new_function_pass_manager()
                passes.add_sroa_pass()
                passes.add_instruction_combine_pass()
                passes.add_simplify_cfg_pass()
                passes.run(function, self._codegen._pass_builder())

    def _optimize_final_module(self) -> None:
        self._for_callers = self._final_module.clone()
        _set_linkage(self._for_callers, "linkonce_odr")  # Many callers may bring the same kernel.
        _set_linkage(self._final_module, "available_externally")  # This emits no machine code.

    def _get_module_for_linking(self) -> Any:
        self._ensure_finalized()
        return self._for_callers


class _OnlyForCallers(Compiler):  # type: ignore[misc]
    """Compiles a kernel without optimising it or making machine code of it.

    Numba would do that for each function, and again in each caller. A kernel runs only as a part of
    an entry, so the work is done once, there.
    """

    def compile_extra(self, function: Any) -> Any:
        if not isinstance(codegen := self.state.targetctx.codegen(), _ForeignCodegen):
            self.state.library = _Library(codegen, function.__qualname__)
        return super().compile_extra(function)


def _set_linkage(module: Any, linkage: str) -> None:
    for function in module.functions:
        if not function.is_declaration and function.linkage.name != "internal":
            function.linkage = linkage


class _ForeignLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Only collects a function's LLVM modules, and the libraries of the functions that it calls."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.modules = list[Any]()

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(module)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _ForeignCodegen(JITCPUCodegen):  # type: ignore[misc]
    _library_class = _ForeignLibrary

    def __init__(self, triple: str, data_layout: str) -> None:
        self._target = triple, data_layout
        super().__init__("foreign")

    def _create_empty_module(self, name: str) -> Any:
        module = super()._create_empty_module(name)
        if name != "foreign":  # Numba gives this first module to its engine for this processor.
            module.triple, module.data_layout = self._target
        return module

    def magic_tuple(self) -> tuple[str, str, str]:
        return self._target[0], "", ""

    def set_env(self, name: str, environment: Any) -> None:
        pass


def lower_only(triple: str, data_layout: str) -> Any:
    """Makes Numba emit LLVM modules for another target, and returns its context.

    Call this before anything is compiled. Afterwards, this process can run no compiled code.
    """
    cpu_target.target_context._internal_codegen = _ForeignCodegen(triple, data_layout)
    return cpu_target.target_context


def modules_of(libraries: list[Any]) -> list[Any]:
    """Returns the modules of libraries made after `lower_only`, and of all that they call."""
    found = list(libraries)
    for library in found:
        found += [
            other for other in dict.fromkeys(library._linking_libraries) if other not in found
        ]
    return [module for library in found for module in library.modules]


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    """Keeps compiled code in our folder. Numba would fall back to the install folder.

    The code is found by the text of its source, so all copies of one version share it.
    """

    @classmethod
    def from_function(cls, function: Any, file: str) -> "_Locator":
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(compiled_folder() / Path(self._py_file).parent.name)

    def get_source_stamp(self) -> int:
        return zlib.crc32(Path(self._py_file).read_bytes())


class _Format(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class StoredCode(caching.FunctionCache):  # type: ignore[misc]
    """Numba's cache of one function, changed to survive a damaged file and a full disk."""

    _impl_class = _Format

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Mostly EOFError or UnpicklingError, but a bad pickle can raise any.
            self._forget()  # Saving reads the index too.
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:  # The disk is full, or a damaged index could not be removed.
            self._forget()  # The index is written first, and may now name a file of older code.

    def holds_code(self, codegen: Any) -> bool:
        """Says whether this Numba and this Python have stored whole code for this processor."""
        files = self._cache_file
        with suppress(Exception):  # A damaged pickle can raise anything.
            for (_, processor, _), name in files._load_index().items():
                if processor == codegen.magic_tuple():
                    return files._load_data(name) is not None
        return False

    def _forget(self) -> None:
        with suppress(OSError):
            Path(self._cache_file._index_path).unlink()
