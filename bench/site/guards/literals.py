"""Finds numbers that an expression prints though no record gave them, as in `{{ 0.31 | num }}`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from jinja2 import nodes

from bench.site.guards.objection import NO_RESULTS, Design, Objection, typed_number, typed_share
from bench.site.guards.prose import called
from bench.site.pages.environment import FORMATTERS

_SHOWING = {"direction", "versus", "about", *(each.__name__ for each in FORMATTERS)}
_PASSING_ON_ARGUMENTS = ("format", "default", "d", "replace", "t", "float", "int", "dict", "namespace")


def printed_literals(template: nodes.Template, design: Design) -> Iterator[Objection]:
    flow, shares = _Flow(), design.shares
    flow.follow(template)
    for literal, how in flow.found:
        value = literal.value
        is_level = value not in shares and any(factor.has(value) for factor in design.factors)
        if is_level and not any(literal is each for each in flow.printed):
            continue  # as in a loop over a factor's levels
        if value in shares and how != "assigned":
            yield typed_share(literal.lineno, str(value), value)
        elif value not in shares and (value not in NO_RESULTS or how == "formatted"):
            # A whole number that reaches the page by way of a name may be a setting, such as a size.
            certain = value not in NO_RESULTS and (isinstance(value, float) or literal in flow.direct)
            yield typed_number(literal.lineno, str(value), certain=certain)


@dataclass
class _Flow:
    """Follows typed numbers through names, loops, macros and arithmetic, in the template's order."""

    found: list[tuple[nodes.Const, str]] = field(default_factory=list)
    direct: list[nodes.Node] = field(default_factory=list)
    names: dict[str, list[nodes.Const]] = field(default_factory=dict)
    macros: dict[str, nodes.Macro] = field(default_factory=dict)
    printed: list[nodes.Node] = field(default_factory=list)

    def follow(self, node: nodes.Node) -> None:
        match node:
            case nodes.Call() if called(node) in ("fixed", "designed"):
                return
            case nodes.Call(args=arguments, kwargs=keywords) if called(node) in self.macros:
                self._enter(self.macros[called(node)], arguments, keywords)
            case nodes.Macro():
                self.macros[node.name] = node
                self._enter(node, [], [])
                return
            case nodes.Assign(target=target, node=value):
                self._bind(target, value)
                if isinstance(value, nodes.Const):
                    self._note([value], "assigned")
            case nodes.For(target=target, iter=value):
                self._bind(target, value, unpack=False)
            case nodes.With(targets=targets, values=values):
                for target, value in zip(targets, values, strict=True):
                    self._bind(target, value)
            case nodes.Output(nodes=parts) | nodes.Concat(nodes=parts):
                self._note(parts, "printed")
            case nodes.Filter(name="versus", node=nodes.Node() as value, args=[other, *_]):
                if self._literals(other):  # a result may be compared with a typed limit
                    self._note([value], "formatted")
            case nodes.Filter(name=name, node=nodes.Node() as value) if name in _SHOWING:
                self._note([value], "formatted")
        for child in node.iter_child_nodes():
            self.follow(child)

    def _note(self, expressions: Iterable[nodes.Node], how: str) -> None:
        for each in expressions:
            self.direct.append(each.node if isinstance(each, nodes.Neg) else each)
            self.printed += self.direct[-1:] * (how != "assigned")
            self.found += [(literal, how) for literal in self._literals(each)]

    def _enter(self, macro: nodes.Macro, arguments: list[nodes.Expr], keywords: list[nodes.Keyword]) -> None:
        given = dict(zip((each.name for each in macro.args), arguments, strict=False))
        given |= {each.key: each.value for each in keywords}
        own = {
            each.name: self._literals(given[each.name]) if each.name in given else [] for each in macro.args
        }
        others = {name: each for name, each in self.macros.items() if each is not macro}
        inner = _Flow(self.found, self.direct, self.names | own, others, self.printed)
        for statement in macro.body:
            inner.follow(statement)

    def _bind(self, target: nodes.Node, value: nodes.Node, *, unpack: bool = True) -> None:
        match target, value:
            case nodes.Name(name=name), _:
                self.names[name] = self._literals(value)
            case nodes.Tuple(items=names), nodes.Tuple(items=values) if unpack:
                for each, part in zip(names, values, strict=False):
                    self._bind(each, part)
            case nodes.Tuple(items=names), nodes.Tuple(items=rows) | nodes.List(items=rows) if not unpack:
                for column, each in enumerate(names):
                    cells = [row.items[column] for row in rows if column < len(getattr(row, "items", ()))]  # type: ignore[attr-defined]
                    self._bind(each, nodes.List(cells))
            case nodes.Tuple(items=names), _:
                for each in names:
                    self._bind(each, value)

    def _literals(self, node: nodes.Node | None) -> list[nodes.Const]:
        """The typed numbers that a value is made of. An argument that selects records is not one."""
        parts: Iterable[nodes.Node | None] = ()
        match node:
            case nodes.Const(value=value) if type(value) in (int, float):
                return [node]
            case nodes.Name(name=name):
                return self.names.get(name, [])
            case nodes.BinExpr(left=left, right=right):
                sides = self._literals(left), self._literals(right)
                if (
                    all(sides)
                    or isinstance(node, nodes.Or | nodes.And)
                    or isinstance(getattr(left, "value", 0), str)
                ):
                    return [*sides[0], *sides[1]]
                if isinstance(node, nodes.Add):  # 1 - recall and 100 * share are results still
                    return [each for each in (*sides[0], *sides[1]) if each.value not in NO_RESULTS]
            case nodes.CondExpr():
                parts = node.expr1, node.expr2
            case nodes.Filter(name=name) if name not in ("length", "direction", "versus", "about"):
                parts = node.node, *(node.args if name in _PASSING_ON_ARGUMENTS else ())
            case nodes.Call() if called(node) in _PASSING_ON_ARGUMENTS:
                parts = *node.args, *node.kwargs
            case nodes.Pair(value=value) | nodes.Keyword(value=value):
                parts = (value,)
            case nodes.Getitem(node=whole) | nodes.Getattr(node=whole) | nodes.UnaryExpr(node=whole):
                parts = (whole,)
            case nodes.List() | nodes.Tuple() | nodes.Dict():
                parts = node.iter_child_nodes()
        return [literal for part in parts for literal in self._literals(part)]
