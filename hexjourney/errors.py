class UserError(Exception):
    """Something the GM can put right. The message is one line in a GM's words, shown as it is."""
