"""The environment: PettingZoo's turn-by-turn interface over a `Game`."""

from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from uno_protocol import Move, UnoError, View
from uno_protocol.base.errors import invalid

from ..api.arguments import RulesLike, seed_bytes
from ..api.game import Game
from ..api.players import Bot
from ..play.legal import UNO
from .actions import all_actions, as_action
from .observations import HIGHEST, Observer


class UnoEnv(AECEnv):
    """An episode is a match. `bots` gives seats to built-in bots, and the others are the agents."""

    metadata = {"name": "uno_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        rules: RulesLike = "classic",
        seats: int = 2,
        *,
        bots: Mapping[int, str] | None = None,
        max_steps: int = 100_000,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise invalid("render_mode", f"expected ansi or None, got {render_mode!r}")
        self.render_mode, self._max_steps = render_mode, max_steps
        self._levels = dict(bots or {})
        self._deal(rules, seats, seed=0)  # so that a wrong argument is refused here
        rules, seats = self.game.rules, self.game.seats
        self._agents = {seat: f"player_{seat}" for seat in range(seats) if seat not in self._bots}
        if not self._agents:
            raise invalid("bots", "every seat has a bot; leave one for an agent")
        self._seats = {agent: seat for seat, agent in self._agents.items()}
        self.possible_agents = list(self._seats)
        self._random = Random()

        self.actions = all_actions(rules, seats)
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._observer = Observer(rules, seats)
        self.parts = self._observer.parts
        self.cards, self.colors = tuple(self._observer.cards), tuple(self._observer.colors)
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}

    def _new_observation_space(self) -> Any:
        row = spaces.Box(0, HIGHEST, (self._observer.size,), np.int16)
        mask = spaces.Box(0, 1, (len(self.actions),), np.int8)
        return spaces.Dict({"observation": row, "action_mask": mask})

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, it deals the next match of the series that the last seed began."""
        if seed is not None:
            self._random.seed(seed_bytes(seed))
        self._deal(self.game.rules, self.game.seats, self._random.getrandbits(64))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._steps = 0
        self._declined: set[int] = set()  # since the last move
        self._observer.hear(self.game.events(None))
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        """The mask is all zeros for an agent whose step it is not."""
        seat, mask = self._seats[agent], bytearray(len(self.actions))
        view = self._asked
        if view is not None and view.seat == seat:
            for number in self._offered:
                mask[number] = 1
        else:
            view = self.game.view(seat)
        row = np.frombuffer(self._observer.row(view, seat), np.int16)
        return {"observation": row, "action_mask": np.frombuffer(mask, np.int8)}

    def step(self, action: int | None) -> None:
        """Raises UnoError for an action that the mask leaves out, and then nothing has changed."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or (number := int(action)) not in self._offered:
            allowed = sorted(self._offered)
            raise UnoError("illegal_move", f"The mask of {agent} allows {allowed}, not {action}.")
        self._steps += 1
        self._answer(self._seats[agent], self._offered[number])
        self._go_on()

    def render(self) -> str | None:
        return str(self.game) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _deal(self, rules: RulesLike, seats: int, seed: int) -> None:
        self.game = game = Game(rules, seats, seed=seed)
        self._bots = {at: Bot(game, at, level, seed=seed) for at, level in self._levels.items()}

    def _answer(self, seat: int, move: Move | None) -> None:
        if move is None:
            self._declined.add(seat)
        else:
            self.game.move(seat, move)
            self._declined.clear()
            self._observer.hear(self.game.events(None, since=-1))

    def _go_on(self) -> None:
        """Plays the bots' moves and the agents' UNO calls, until an agent has a choice to make."""
        self._asked: View | None = None
        while seats := [seat for seat in self.game.may_move if seat not in self._declined]:
            seat = seats[0]
            view = self.game.view(seat)
            if callers := [other for other in view.uncalled if other in self._agents]:
                self._answer(callers[0], UNO)
            elif seat in self._bots:
                self._answer(seat, self._bots[seat].choose())
            elif self._steps >= self._max_steps:
                self.truncations = dict.fromkeys(self.agents, True)
                return
            else:
                self._ask(seat, view)
                return
        winners = self.game.winners
        self.rewards = {agent: 1 if seat in winners else -1 for agent, seat in self._seats.items()}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)

    def _ask(self, seat: int, view: View) -> None:
        self.agent_selection, self._asked = self._agents[seat], view
        seats, numbers = len(view.counts), self._numbers
        self._offered: dict[int, Move | None] = {
            numbers[as_action(move, seat, seats)]: move for move in view.moves
        }
        if seat not in view.waiting:
            self._offered[numbers[None]] = None
