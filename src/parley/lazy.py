"""Imports that wait until they are used, so that a command loads only what it needs.

    with lazy_imports(globals()):
        from parley.views.status import status

Type checkers and linters see an ordinary import. The name stands in for the real thing, which is
imported when the name is called or one of its attributes is read. For any other use, such as
passing a class to `isinstance` or to a store, ask for `loaded(name)`.
"""

import builtins
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any, TypeVar, cast

T = TypeVar("T")
_REPLACING_IMPORT = threading.Lock()


class _StandIn:
    def __init__(self, module: str, name: str) -> None:
        self.__module, self.__name__ = module, name
        self.__real: Any = None

    def __load__(self) -> Any:
        if self.__real is None:
            module = __import__(self.__module, fromlist=[self.__name__])
            self.__real = getattr(module, self.__name__)
        return self.__real

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self.__load__()(*args, **keywords)

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self.__load__(), attribute)


def loaded(thing: T) -> T:
    """The real thing, whether or not it was imported lazily."""
    return cast(T, thing.__load__()) if isinstance(thing, _StandIn) else thing


@contextmanager
def lazy_imports(namespace: dict[str, Any]) -> Iterator[None]:
    """Put off each `from … import …` in the block. `namespace` is the module's `globals()`."""

    def put_off(name: str, globals: Any = None, *rest: Any, **keywords: Any) -> Any:
        if globals is not namespace:
            return usual(name, globals, *rest, **keywords)
        _, names, _ = rest
        return SimpleNamespace(**{each: _StandIn(name, each) for each in names})

    with _REPLACING_IMPORT:
        usual = builtins.__import__
        builtins.__import__ = put_off
        try:
            yield
        finally:
            builtins.__import__ = usual


@contextmanager
def lazy_exports(namespace: dict[str, Any]) -> Iterator[None]:
    """The same for the names that a package only passes on. Its users get the real things."""
    with lazy_imports(namespace):
        yield
    waiting = {name: each for name, each in namespace.items() if isinstance(each, _StandIn)}
    for name in waiting:
        del namespace[name]

    def export(name: str) -> Any:
        if name not in waiting:
            raise AttributeError(f"module {namespace['__name__']!r} has no attribute {name!r}")
        return namespace.setdefault(name, loaded(waiting[name]))

    namespace.update(__getattr__=export, __dir__=lambda: {*namespace, *waiting})


class _ModuleStandIn(ModuleType):
    def __init__(self, name: str, functions: Iterable[str]) -> None:
        super().__init__(name)
        vars(self).update({each: partial(self._call, each) for each in functions})

    def _call(self, function: str, /, *args: Any, **keywords: Any) -> Any:
        return self.__getattr__(function)(*args, **keywords)

    def __getattr__(self, attribute: str) -> Any:
        # Every `from … import …` asks whether it is a package.
        if attribute == "__path__":
            raise AttributeError(attribute)
        self.withdraw()
        return getattr(import_module(self.__name__), attribute)

    def withdraw(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]


@contextmanager
def lazy_modules(modules: Mapping[str, Iterable[str]]) -> Iterator[Mapping[str, ModuleType]]:
    """A library that is imported in the block loads these modules only when it uses them.

    Each is given with the functions that the library takes from it by name.
    """
    unloaded = modules.keys() - sys.modules.keys()
    stand_ins = {name: _ModuleStandIn(name, modules[name]) for name in unloaded}
    sys.modules.update(stand_ins)
    try:
        yield stand_ins
    finally:
        for each in stand_ins.values():
            each.withdraw()
