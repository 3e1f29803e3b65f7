"""Gives a command a flag for each option of `Rules`, such as `--target` and `--takes`.

@with_rule_flags()
def play(flags: RuleFlags, seed: Seed = None) -> None:
    rules = flags.rules()
"""

import inspect
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Annotated, Any

import typer

from splendor.cli.inputs import BadInput, as_bad_input
from splendor.rules.variant import OPTIONS, Option, Rules
from splendor.rules.words import listed

Command = Callable[..., None]


class RuleFlags(dict[str, Any]):
    """Holds the rule flags that the user typed, by option name. It is empty if there were none."""

    def rules(self, **others: Any) -> Rules:
        """Returns the rules that these flags and the other options make, or raises `BadInput`."""
        given = self | others
        if given.get("goal") and given.get("solo") is None:
            raise BadInput("only a solo game has a goal; add --solo LEVEL")
        with as_bad_input():
            return Rules.from_keywords(**{name: _lower(value) for name, value in given.items()})


def warn_of_unused(rules: Rules) -> None:
    """Says on standard error which of the chosen house rules have no effect with Cities."""
    for name in ("target", "extra_nobles") if "cities" in rules.expansions else ():
        if name in rules.house_rules:
            print(f"With Cities, {OPTIONS[name].flag} has no effect.", file=sys.stderr)


def with_rule_flags(options: Iterable[Option] = OPTIONS.values()) -> Callable[[Command], Command]:
    """Replaces a command's parameter `flags: RuleFlags` with a flag for each of these options.

    An option is left out if the command has a parameter of that name, as for a required `--solo`.
    The command then passes it on itself: `flags.rules(solo=solo)`.
    """

    def decorate(command: Command) -> Command:
        signature = inspect.signature(command)
        added = [option for option in options if option.name not in signature.parameters]
        parameters: list[inspect.Parameter] = []
        for own in signature.parameters.values():
            is_flags = own.name == "flags"
            parameters += (
                map(_parameter, added) if is_flags else [own.replace(kind=own.KEYWORD_ONLY)]
            )

        @wraps(command)
        def run(**arguments: Any) -> None:
            values = {option.name: _value(option, arguments.pop(option.name)) for option in added}
            typed = {name: value for name, value in values.items() if value is not None}
            command(**arguments, flags=RuleFlags(typed))

        # Typer reads a command's flags from these two attributes.
        run.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def _parameter(option: Option) -> inspect.Parameter:
    names, text, metavar = option.flag, option.help, None
    if option.type is str:
        metavar = "|".join(option.choices)
    if option.is_list:
        metavar = "NAME,NAME"
        text += f" The names are {listed([*option.choices, 'all'], 'or')}."
    elif option.type is bool and option.default:
        names += f"/--no-{option.flag[2:]}"
    elif option.default not in (None, False):
        text += f" [default: {option.default}]"
    flag = typer.Option(names, help=text, metavar=metavar, show_default=False)
    kind: Any = list[str] if option.is_list else option.type
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[kind | None, flag],
    )


def _value(option: Option, typed: Any) -> Any:
    """Returns a flag's value. A list may be split by commas, repeat its flag, or be `all`."""
    if not option.is_list:
        return typed
    words = " ".join(typed or ()).lower().replace(",", " ").split()
    names = [name for word in words for name in (option.choices if word == "all" else [word])]
    return names or None


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value
