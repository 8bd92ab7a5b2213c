"""Turns options into the SQL that scripts read, by sql/kinds.sql and sql/options.sql."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from seqmine_sql.core.keywords import Declared, Options, declared
from seqmine_sql.core.kinds import Option
from seqmine_sql.core.options import UNLIMITED, Search
from seqmine_sql.core.quoting import literal
from seqmine_sql.core.templates import environment, exports
from seqmine_sql.errors import InputError
from seqmine_sql.runtime.run import Run


@dataclass(frozen=True)
class Expressions:
    """SQL on the arguments of a call. `faults` are messages, null if all is well."""

    given: dict[str, str]
    option: dict[str, str]
    on: dict[str, str]
    faults: list[str]


def expressions(options: Declared, arguments: Mapping[str, str], *, mining: bool) -> Expressions:
    """`arguments` is SQL for some of the options. With `mining`, what the call lacks has its default."""
    kinds = vars(exports("kinds.sql"))
    known = {**declared(Search), **options} if mining else options
    given = {name: arguments.get(name, "null") for name in known}
    value, faults = {}, []
    for name, option in known.items():
        if option.in_sql:
            value[name] = _value(option, given[name])
            if name in arguments or option.required:
                wrong = kinds[f"{option.kind}_fault"](given[name], option)
                faults.append(kinds["fault"](name, given[name], option, wrong))
    if not mining:
        return Expressions(given, value, {}, faults)
    variables = {"declared": options, "given": given, "value": value, "UNLIMITED": UNLIMITED}
    module: Any = environment().get_template("options.sql").make_module(variables)
    faults += refusals(rule for name in options for rule in module.rules.get(name, ()))
    return Expressions(given, module.option, module.on, faults)


def refusals(rules: Iterable[tuple[str, str]]) -> list[str]:
    return [f"case when {condition} then {message} end" for condition, message in rules]


def _value(option: Option, argument: str) -> str:
    read = vars(exports("kinds.sql"))[option.kind]
    if option.default is None:
        return str(read(argument))
    default = literal(option.default)
    if option.several:
        return str(read(argument, default))
    return default if argument == "null" else f"coalesce({read(argument)}, {default})"


def settle(run: Run, options: Options, *, mining: bool = True) -> Options:
    """Check the options, and give their values to the attributes of `options` and to the run's scripts."""
    if not options.settled:
        sql = expressions(options.declared, options.arguments(), mining=mining)
        columns = [f"coalesce({', '.join([*sql.faults, 'null'])})", *sql.on.values(), *sql.option.values()]
        ((fault, *values),) = run.evaluate(f"select {', '.join(columns)}")
        if fault:
            raise InputError(fault)
        options.on = dict(zip(sql.on, map(bool, values), strict=False))
        options.settled = dict(zip(sql.option, values[len(sql.on) :], strict=True))
    run.variables.update(
        given=dict.fromkeys([*declared(Search), *options.declared], "null") | options.arguments(),
        option={name: _constant(value) for name, value in options.settled.items()},
        on=dict(options.on),
    )
    return options


def _constant(value: Any) -> str:
    """For any engine. A decimal keeps its scale, and a null of any kind is one that a duration can be."""
    if isinstance(value, Decimal):
        scale = -int(value.as_tuple().exponent)
        return f"cast('{value:f}' as decimal({38 if scale == 18 else 19}, {scale}))"
    return f"cast(null as {exports('input/clock.sql').CLOCK})" if value is None else literal(value)
