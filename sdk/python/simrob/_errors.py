"""The three kinds of failure, with the messages of the command line."""


class Error(Exception):
    __module__ = "simrob"


class InputError(Error, ValueError):
    """A mistake in a file, or in what was asked for."""

    __module__ = "simrob"


class ControllerError(Error, RuntimeError):
    """A controller cannot be loaded, has crashed, or has broken the SDK's rules."""

    __module__ = "simrob"


class SystemFailure(Error, OSError):
    """The machine let us down, as with a full disk."""

    __module__ = "simrob"
