"""Prints the TypeScript types of what the page is sent, so that its scripts are checked by them.

python -m tools.page_types > client/walkup_client/displays/browser/page/wire.d.ts
"""

import json

from msgspec import NODEFAULT, inspect

from walkup_client.displays.browser.messages import FromPage, Preview, ToPage
from walkup_server.content.art.sprites import Sprite

_PLAIN = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


class _Writer:
    def __init__(self) -> None:
        self.names: dict[type, str] = {}
        self.declarations: list[str] = []

    def of(self, shape: inspect.Type) -> str:
        match shape:
            case inspect.Metadata():
                return self.of(shape.type)
            case inspect.StructType():
                return self.names.get(shape.cls) or self._declare(shape)
            case inspect.UnionType():
                return " | ".join(map(self.of, shape.types))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, shape.values))
            case inspect.TupleType():
                return f"[{', '.join(map(self.of, shape.item_types))}]"
            case inspect.CollectionType():
                return f"Array<{self.of(shape.item_type)}>"
            case inspect.DictType():
                return f"Record<string, {self.of(shape.value_type)}>"
        return _PLAIN.get(type(shape), "unknown")

    def _declare(self, shape: inspect.StructType) -> str:
        """A name that two modules use has the second's in front, as in `HudGun`."""
        name = shape.cls.__name__
        if name in self.names.values():
            name = shape.cls.__module__.rpartition(".")[2].title() + name
        self.names[shape.cls] = name
        if shape.array_like:
            body = f"[{', '.join(f'{one.name}: {self.of(one.type)}' for one in shape.fields)}]"
        else:
            omits = shape.cls.__struct_config__.omit_defaults
            tag = [f"type: {json.dumps(shape.tag)}"] if shape.tag else []
            body = f"{{ {'; '.join(tag + [self._field(one, omits) for one in shape.fields])} }}"
        self.declarations.append(f"export type {name} = {body};")
        return name

    def _field(self, field: inspect.Field, omits_defaults: bool) -> str:
        is_unset = field.default is NODEFAULT and field.default_factory is NODEFAULT
        may_be_absent = not field.required and (omits_defaults or is_unset)
        return f"{field.name}{'?' if may_be_absent else ''}: {self.of(field.type)}"


def page_types() -> str:
    writer = _Writer()
    unions = {"ToPage": ToPage, "FromPage": FromPage}
    roots = [
        f"export type {name} = {writer.of(inspect.type_info(one))};" for name, one in unions.items()
    ]
    for fetched in (Sprite, Preview):
        writer.of(inspect.type_info(fetched))
    heading = "// Made by `python -m tools.page_types`.", "export as namespace Wire;"
    return "\n".join([*heading, *sorted(writer.declarations), *roots]) + "\n"


if __name__ == "__main__":
    print(page_types(), end="")
