import inspect

from fastapi.routing import iter_route_contexts

from splendor.server.app import create_api


def functions_of(dependant):
    yield dependant.call
    for each in dependant.dependencies:
        yield from functions_of(each)


def test_no_route_needs_a_thread():
    """FastAPI runs a plain function in a thread, and a browser's Python has none."""
    routes = iter_route_contexts(create_api().routes)
    dependants = filter(None, (getattr(route, "dependant", None) for route in routes))
    functions = {function for each in dependants for function in functions_of(each)}
    assert len(functions) > 50
    assert [each for each in functions if not inspect.iscoroutinefunction(each)] == []
