"""The exact searches, or provers. Given time, they settle any question about a position.

`prover` says what a prover is asked, and turns its answers into labels. `normal` and `misere` each
hold one recursive search.
"""

from tictactoe.engine import Rules
from tictactoe.search.exact.misere import MisereProver
from tictactoe.search.exact.normal import NormalProver
from tictactoe.search.exact.prover import Prover

# The entries in each of a prover's two caches. Together they fill to about 160 MB on 5x5.
_CACHE_SIZE = 1 << 17


def new_prover(rules: Rules, cache_size: int = _CACHE_SIZE) -> Prover:
    """Return the right prover for `rules`, with empty caches of `cache_size` entries each."""
    return (MisereProver if rules.misere else NormalProver)(rules.size, rules.k, cache_size)
