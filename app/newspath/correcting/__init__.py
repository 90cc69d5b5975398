"""The menus and forms with which the analyst puts the machine right."""
