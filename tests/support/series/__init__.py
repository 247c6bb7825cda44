"""Support for the tests of tournaments."""
