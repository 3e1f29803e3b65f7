"""Numba's cache of one function, made to outlive a crash and a full disk."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core import caching

from splendor.engine.compile.cache import compiled_folder


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    """Always our folder. If it is full, Numba would turn to the install folder, and then raise."""

    @classmethod
    def from_function(cls, function: Any, file: str) -> "_Locator":
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(compiled_folder() / self.get_suitable_cache_subpath(self._py_file))


class _Format(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class StoredCode(caching.FunctionCache):  # type: ignore[misc]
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
        except Exception:  # A full disk, or a damaged index that could not be removed.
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
