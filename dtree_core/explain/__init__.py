"""The working behind a tree, as data that the page draws and `writers` turns into text."""
