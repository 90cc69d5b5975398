"""Runs before all else on Windows, since PyInstaller's own start-up code loads Qt."""

from newspath.desk.native import load_before_qt

load_before_qt()
