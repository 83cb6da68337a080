"""The `seenit` command. Each module holds a few commands and imports what is slow only when one of them runs."""

import importlib.util
import sys

import typer

from index.errors import SeenitError

_MODULES = ("serve", "ask", "guides", "insight", "operate")


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Find the line that failed first, and its documented fix.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # they print local variables, which may be secrets
    )
    app.callback()(lambda: None)
    for name in _MODULES:
        if importlib.util.find_spec(f"bot.cli.{name}"):
            app.add_typer(importlib.import_module(f"bot.cli.{name}").commands)
    return app


def main() -> None:
    try:
        build_app()(prog_name="seenit")
    except SeenitError as error:
        print(f"seenit: {error}", file=sys.stderr)
        sys.exit(1)
