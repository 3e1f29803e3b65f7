"""Numba optimises each function and makes machine code of it, and then again in each caller.

A kernel runs only as a part of an entry, so here that work is done once, in the entry.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        self._for_callers = self._final_module.clone()
        _set_linkage(self._for_callers, "linkonce_odr")  # Many callers may bring the same kernel.
        _set_linkage(self._final_module, "available_externally")  # So no machine code is made.

    def _get_module_for_linking(self) -> Any:
        self._ensure_finalized()
        return self._for_callers


class OnlyForCallers(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Library(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


def _set_linkage(module: Any, linkage: str) -> None:
    for function in module.functions:
        if not function.is_declaration and function.linkage.name != "internal":
            function.linkage = linkage
