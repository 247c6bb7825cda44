"""A campaign's course: which battle is next, with what forces, and who is ahead."""

from pbem.game.scenario.model import Scenario
from pbem.game.state import State
from pbem.game.units import Unit
from pbem.judge.series.campaigns.plan import END, Battle, Campaign
from pbem.judge.series.campaigns.survivors import can_join, scenario_with_survivors, survivors
from pbem.judge.series.scoring import outcome_of
from pbem.judge.series.standings import Placing, ranked, tallied
from pbem.store.series import Outcome


class Course:
    """Tracks a campaign's progress. Give `note` the final state of each battle in turn."""

    def __init__(self, campaign: Campaign, scoring: int) -> None:
        self.campaign, self.scoring = campaign, scoring
        self.battle: Battle | None = campaign.battles[0]  # the battle due or in play; None at the end
        self.fought: list[tuple[Battle, Outcome]] = []
        self.forces: dict[str, list[Unit]] = {side: [] for side in campaign.sides}

    def scenario(self, battle: Battle) -> Scenario:
        """Return the battle's scenario with each side's present survivors in it."""
        return scenario_with_survivors(battle, self.forces, self.campaign.repair_costs)

    def note(self, state: State) -> None:
        """If the battle is over, record its outcome and survivors, and choose the next battle."""
        if not (battle := self.battle) or not (outcome := outcome_of(state, battle.seats, self.scoring)):
            return
        self.fought.append((battle, outcome))
        # A battle that is given up during its set-up leaves the forces as they came.
        for name, role in battle.sides.items() if state.turn else ():
            scenario = battle.scenario
            resting = [unit for unit in self.forces[name] if not can_join(scenario, role, unit)]
            self.forces[name] = resting + survivors(state, role.plays)
        name = next((branch.battle for branch in battle.next if branch.follows(outcome)), END)
        self.battle = None if name == END else self.campaign.battle(name)

    def standings(self) -> list[Placing]:
        results = ((outcome, battle.worth) for battle, outcome in self.fought)
        return ranked(tallied(self.campaign.sides, results))
