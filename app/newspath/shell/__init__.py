"""What surrounds the places: menus, notices, file choosers and the report of a fault."""
