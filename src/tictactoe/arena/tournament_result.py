"""What a whole tournament found."""

from dataclasses import asdict, dataclass, field
from typing import Any

from tictactoe.arena.comparison import Comparison, compare, describe_self_play
from tictactoe.arena.entrants import Entrant
from tictactoe.arena.referee import Conditions
from tictactoe.arena.results import PairingResult, Standing
from tictactoe.plaintext import one_line


@dataclass(repr=False)
class TournamentResult:
    """Every pairing's totals. An `interrupted` tournament has fewer games than were asked for.

    `skipped` has the error of each entrant that was left out.
    """

    conditions: Conditions
    pairings: list[PairingResult]
    interrupted: bool = False
    skipped: dict[Entrant, str] = field(default_factory=dict)

    @property
    def games(self) -> int:
        """How many have been played in all."""
        return sum(pairing.games for pairing in self.pairings)

    @property
    def heading(self) -> str:
        """The rules, the number of games and the seed."""
        conditions = self.conditions
        games = f"{self.games:,} game{'' if self.games == 1 else 's'}"
        facts = [str(conditions.rules), games, f"seed {conditions.seed}"]
        if conditions.opening_plies:
            facts.append(f"{conditions.opening_plies} random opening plies")
        if self.interrupted:
            facts.append("interrupted")
        return " · ".join(facts)

    def standing(self, entrant: Entrant, against: Entrant | None = None) -> Standing:
        """An entrant's totals from both seats, against one opponent or all."""
        standing = Standing(entrant)
        for result in self.pairings:
            for seat, own, other in result.seats:
                if own == entrant and against in (None, other):
                    standing.count(result, seat)
        return standing

    def ranking(self) -> list[Standing]:
        """Every entrant, best score first."""
        entrants = dict.fromkeys(each for result in self.pairings for each in (result.x, result.o))
        return sorted(map(self.standing, entrants), key=lambda standing: -standing.score)

    def comparison(self) -> Comparison:
        """Whether the leader is really ahead of the runner-up."""
        if not self.games:
            return Comparison("No game was finished.")
        leader, *others = (standing.entrant for standing in self.ranking() if standing.games)
        if not others:
            return describe_self_play(leader, self.pairings)
        return compare(leader, others[0], self.pairings)

    def to_dict(self) -> dict[str, Any]:
        """What `tournament --json` prints."""
        rules, ranking, comparison = self.conditions.rules, self.ranking(), self.comparison()
        return {
            "seed": self.conditions.seed,
            "rules": asdict(rules) | {"first": str(rules.first)},
            "interrupted": self.interrupted,
            "pairings": [pairing.to_dict() for pairing in self.pairings],
            "ranking": [standing.to_dict() for standing in ranking],
            "verdict": comparison.verdict,
            "comparison": {
                "stronger": comparison.stronger,
                "score": comparison.score,
                "interval": list(comparison.interval),
            },
            "skipped": [{"agent": each.label, "error": why} for each, why in self.skipped.items()],
            # The only figures that the seed does not fix.
            "seconds_per_move": {each.entrant.label: each.clock.mean for each in ranking},
        }

    def __repr__(self) -> str:
        ranking = self.ranking()
        width = max(len(each.entrant.label) for each in ranking)
        lines = [self.heading]
        for place, each in enumerate(ranking, start=1):
            tally = f"{each.wins:,} won, {each.draws:,} drawn, {each.losses:,} lost"
            if each.forfeits:
                tally += f", {each.forfeits:,} by forfeit: {each.first_forfeit}"
            lines.append(f"{place}. {each.entrant.label:{width}}  {each.score:6.1%}  {tally}")
        return "\n".join(map(one_line, [*lines, self.comparison().verdict]))
