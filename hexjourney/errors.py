class UserError(Exception):
    """Something the GM can put right. The message is one line in a GM's words, shown as it is."""


class UsageError(UserError):
    """The words on the command line do not fit together."""
