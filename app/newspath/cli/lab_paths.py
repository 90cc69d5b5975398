from argparse import _SubParsersAction


def add_commands(actions: _SubParsersAction) -> None:
    pass
