"""Plays one ladder game. It is kept in memory until it ends, so a restart leaves no trace of it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Executor

from splendor.bots.outside import TimeBank
from splendor.bots.protocol import Terms
from splendor.bots.specs import Spec
from splendor.messages import Message
from splendor.rules.game import Game, Termination
from splendor.rules.moves import Move
from splendor.rules.variant import ROUND_CAP
from splendor.server.ladder.link import BotFault, Link
from splendor.server.ladder.results import Result
from splendor.server.players.identity import random_letters
from splendor.server.tables.bots import choose_or_fall_back

MOVE_SECONDS = 0.25
BANK_SECONDS = 20.0
"""A bot may run over by this much in a game. The network and reconnecting come out of it too."""


class LadderGame:
    def __init__(self, bots: tuple[str, str]) -> None:
        self.id, self.bots = random_letters(12), bots
        self.game = Game(2)
        """Every game has a new deal, since a bot could remember the decks of an earlier one."""
        self.faults: dict[str, Message] = {}

    async def play(
        self, links: Mapping[str, Link], anchors: Executor, pace: Callable[[], Awaitable[None]]
    ) -> Result:
        """Plays to the end. A bot that has no link is an anchor, and thinks on that thread."""
        game, terms = self.game, Terms(self.id, MOVE_SECONDS)
        banks = {bot: TimeBank(BANK_SECONDS) for bot in links}

        def move_of(bot: str) -> Awaitable[Move]:
            if bot in links:
                return links[bot].ask_for_ladder(terms, game, banks[bot])
            view = game.view(game.to_move)
            return asyncio.wrap_future(anchors.submit(choose_or_fall_back, Spec(bot), view))

        while (seat := game.to_move) is not None:
            if game.state.turn >= ROUND_CAP * len(self.bots):
                game.terminate(Termination("round cap"))
                break
            await pace()
            try:
                game.play(await move_of(self.bots[seat]))
            except BotFault as fault:
                self.faults[self.bots[seat]] = fault.message
                game.terminate(Termination("forfeit", seat))
        score = 1.0 - game.winners[0] if len(game.winners) == 1 else 0.5
        cause = game.termination and game.termination.cause
        return Result(self.id, *self.bots, score, cause, time.time())
