"""Putting down and taking up the markers that players see."""

from pbem.game.events import MarkerSet
from pbem.game.markers import marker_key, words_at
from pbem.game.state import State
from pbem.rules.engine.play import Play


def mark(play: Play, name: str, place: str, *words: str) -> None:
    """Put the marker `name` on a hex or a unit, with any words that go with it."""
    play.emit(MarkerSet(marker_key(name, place), words or 1))


def unmark(play: Play, name: str, place: str) -> None:
    if marked(play.state, name, place):
        play.emit(MarkerSet(marker_key(name, place)))


def marked(state: State, name: str, place: str) -> bool:
    return marker_key(name, place) in state.markers


def places_of(state: State, name: str) -> list[str]:
    """Return the hexes or unit ids that have the marker `name`, sorted."""
    prefix = marker_key(name, "")
    return sorted(key.removeprefix(prefix) for key in state.markers if key.startswith(prefix))


def add_word(play: Play, name: str, place: str, word: str) -> None:
    mark(play, name, place, *words_at(play.state, name, place), word)


def drop_word(play: Play, name: str, place: str, word: str) -> None:
    """Remove one occurrence of the word from a marker, and remove the marker if that was its last word."""
    words = list(words_at(play.state, name, place))
    if word in words:
        words.remove(word)
        play.emit(MarkerSet(marker_key(name, place), tuple(words) or None))
