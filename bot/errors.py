"""Failures that the operator can fix."""


class OperatorError(Exception):
    """Shown as one line, with no traceback. The message names the cause and the fix."""


class StoreError(OperatorError):
    """The database refused a request or failed. A write that raises this saved nothing."""
