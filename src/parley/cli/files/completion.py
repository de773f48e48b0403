"""The command that teaches a shell to complete the others."""

import click
from click.shell_completion import get_completion_class

from parley.cli.commands import command
from parley.cli.playing import show


@command(
    "completion",
    click.Argument(["shell"], type=click.Choice(["bash", "zsh", "fish"])),
    example="completion bash",
)
def completion(shell: str) -> None:
    """Print a shell's completion script.

    In ~/.bashrc or ~/.zshrc: eval "$(parley completion bash)". In fish, pipe it to `source`.
    """
    completer = get_completion_class(shell)
    assert completer
    root = click.get_current_context().find_root().command
    script = completer(root, {}, "parley", "_PARLEY_COMPLETE").source()
    show(script, click.echo)
