"""Who meets whom in a Swiss round. docs/reference/tournament-format.md gives the same rule in words."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from pbem.judge.series.tournaments.pairing import Round

_BYE = ""  # the opponent of the player who sits out; no player has this name


def usual_rounds(players: int) -> int:
    """Return the fewest rounds after which at most one player can have won every meeting."""
    return max(1, (players - 1).bit_length())


def swiss_round(ranking: Sequence[str], earlier: Sequence[Round], more: bool) -> Round:
    """Pair these players, who are given best first, with as few repeated meetings as there can be.

    If `more` rounds follow, avoid a pairing that would force a repeat in the next.
    """
    best = _paired(ranking, earlier)
    if not more or _repeats(best, earlier) or _leaves_a_round(ranking, [*earlier, best]):
        return best
    for pair in reversed(best.pairs):
        other = _paired(ranking, [*earlier, Round([pair], None)])
        if not _repeats(other, earlier) and _leaves_a_round(ranking, [*earlier, other]):
            return other
    return best


def _leaves_a_round(ranking: Sequence[str], played: Sequence[Round]) -> bool:
    return not _repeats(_paired(ranking, played), played)


def _meetings(rounds: Sequence[Round]) -> Counter[frozenset[str]]:
    return Counter(frozenset(pair) for round in rounds for pair in round.pairs)


def _repeats(round: Round, earlier: Sequence[Round]) -> bool:
    return bool(_meetings([round]) & _meetings(earlier))


def _paired(ranking: Sequence[str], earlier: Sequence[Round]) -> Round:
    """Return the pairing with the fewest repeats, then the lowest bye, then the highest opponents in turn.

    Each of those choices is one digit of a pairing's cost. So no two pairings cost the same, and the answer
    does not depend on how the library breaks ties.
    """
    import networkx

    size, met, graph = len(ranking), _meetings(earlier), networkx.Graph()
    repeat = size ** (size + 1)
    for (high, one), (low, other) in combinations(enumerate(ranking), 2):
        cost = met[frozenset((one, other))] * repeat + low * size ** (size - 1 - high)
        graph.add_edge(one, other, weight=-cost)
    if size % 2:
        byes = Counter(round.bye for round in earlier)
        fewest = min(byes[name] for name in ranking)
        for above_last, name in enumerate(reversed(ranking)):
            if byes[name] == fewest:
                graph.add_edge(name, _BYE, weight=-above_last * size**size)
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    opponent = {one: other for pair in matching for one, other in (pair, pair[::-1])}
    pairs = [(name, opponent[name]) for at, name in enumerate(ranking) if opponent[name] in ranking[at:]]
    return Round(pairs, opponent.get(_BYE))
