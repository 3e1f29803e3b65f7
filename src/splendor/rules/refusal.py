"""Why a move is not on the legal list, with the numbers at hand. Nothing here decides legality."""

from splendor.rules.legal import eligible_nobles, legal_moves, usual_payment
from splendor.rules.moves import (
    Box,
    Buy,
    ChooseNoble,
    Move,
    Reserve,
    ReserveBlind,
    Return,
    Take,
)
from splendor.rules.pieces import CARDS, GEMS, GOLD, NOBLES, Tokens, lacking
from splendor.rules.position import Player, Position, Step
from splendor.rules.variant import HAND_LIMIT, PILE_FOR_TWO, TOKEN_LIMIT
from splendor.rules.words import PLURAL, SINGULAR, counted, describe, listed, number

_STEP_OF: dict[type[Move], Step] = {Return: "return", ChooseNoble: "noble", Box: "box"}


def why_refused(state: Position, move: Move) -> str:
    if state.over:
        return "the game is over"
    player = state.players[state.mover]
    if _STEP_OF.get(type(move), "action") != state.step:
        return _wrong_step(state, player, move)
    match move:
        case Take(tokens):
            return _take(state, tokens)
        case Reserve() | ReserveBlind() if len(player.reserved) >= HAND_LIMIT:
            return f"a hand holds {number(HAND_LIMIT)} reserved cards at most; buy one first"
        case Reserve(card):
            return f"card {card} is not face up on the table"
        case ReserveBlind(level):
            return f"deck {level} is empty"
        case Buy(card, payment):
            return _buy(state, player, card, payment)
        case Return(tokens):
            if sum(tokens) != _excess(player):
                return f"{_must_return(player)}, not {sum(tokens)}"
            return _not_held(player, tokens)
        case ChooseNoble(noble):
            return _noble(state, player, noble)
        case Box(colour) if any(state.bank):
            return f"the token comes from the bank while it has any; it has no {PLURAL[colour]}"
        case Box(colour):
            return f"the bank is empty, so the token is one of yours; you have no {PLURAL[colour]}"
    return f"you may pass only when no action is possible; you can {legal_moves(state)[0]}"


def _wrong_step(state: Position, player: Player, move: Move) -> str:
    if isinstance(move, Box) and not state.rules.solo:
        return "tokens are boxed only in a solo game"
    match state.step, move:
        case "return", _:
            return f"{_must_return(player)} first"
        case "noble", _:
            return f"first choose who visits: {_choices(state, player)}"
        case "box", _:
            return f"a solo turn ends by boxing a token, as in '{legal_moves(state)[0]}'"
        case _, Return():
            held = sum(player.tokens)
            return f"tokens go back only above {number(TOKEN_LIMIT)}; you hold {held}"
        case _, ChooseNoble():
            return "a noble is chosen after the action, and only when several could visit"
    return "a token is boxed at the end of the turn; first take, reserve or buy"


def _take(state: Position, tokens: Tokens) -> str:
    if tokens[GOLD]:
        return "gold cannot be taken; it comes with a reserved card"
    if sum(tokens) == max(tokens) == 2:
        gem = tokens.index(2)
        pile = number(state.bank[gem])
        return f"two {PLURAL[gem]} need a pile of {number(PILE_FOR_TWO)}; it holds {pile}"
    if max(tokens) > 1 or sum(tokens) > 3:
        return f"take three different gems or two of one, not {describe(tokens)}"
    if empty := [PLURAL[gem] for gem in GEMS if tokens[gem] > state.bank[gem]]:
        return f"the bank has no {listed(empty, 'or')}"
    left = [SINGULAR[gem] for gem in GEMS if state.bank[gem]]
    if len(left) == 2:
        return f"take one of each colour that is left: {listed(left)}"
    return f"take three different gems, not {number(sum(tokens))}: {len(left)} colours are left"


def _buy(state: Position, player: Player, card: int, payment: Tokens | None) -> str:
    # One answer wherever else the card lies, or a refusal would reveal a blind reserve.
    if card not in CARDS or card not in (*player.reserved, *state.market[CARDS[card].level - 1]):
        return f"card {card} is neither face up on the table nor in your hand"
    gold, missing = player.tokens[GOLD], player.missing(card)
    if player.shortfall(card) or payment is None:
        cover = f"; your gold covers only {gold}" if gold else ""
        return f"card {card} costs {describe(missing)} more than you can pay{cover}"
    if any(lacking(payment, player.tokens)):
        return _not_held(player, payment)
    return (
        f"payment is exact: card {card} costs you {describe(player.price(card))}, so pay "
        f"{describe(usual_payment(player, card))} or gold in their place, not {describe(payment)}"
    )


def _noble(state: Position, player: Player, noble: int) -> str:
    if noble in state.nobles:
        short = describe(lacking(NOBLES[noble].needs, player.bonuses))
        cause = f"needs bonuses that you lack ({short})"
    else:
        cause = "is not on the table"
    return f"noble {noble} {cause}; choose {_choices(state, player)}"


def _choices(state: Position, player: Player) -> str:
    return listed((f"noble {noble}" for noble in eligible_nobles(state.nobles, player)), "or")


def _excess(player: Player) -> int:
    return sum(player.tokens) - TOKEN_LIMIT


def _must_return(player: Player) -> str:
    held, excess = sum(player.tokens), counted(_excess(player), "token")
    return f"you hold {held} tokens and may keep {number(TOKEN_LIMIT)}: return {excess}"


def _not_held(player: Player, tokens: Tokens) -> str:
    return f"you cannot give {describe(tokens)}; you hold {describe(player.tokens)}"
