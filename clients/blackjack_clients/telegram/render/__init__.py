"""The table message, made from the protocol's view: caption, buttons and picture."""
