import pytest
from helpers import SAMPLES

import splendor
from splendor.rules.deal import shuffle_deal
from splendor.rules.variant import Rules
from splendor.solo import codes
from splendor.solo.challenge import Challenge
from splendor.solo.codes import decode, encode

WON = splendor.load(SAMPLES / "solo-won.splendor")
WINNABLE = Challenge(WON.rules, WON.deal, WON.history, WON.state.turn, arranged=True)
SHUFFLED = Challenge(Rules("hard", "both", 21, "up-to-three"), shuffle_deal(1, 7))


@pytest.mark.parametrize("challenge", [WINNABLE, SHUFFLED])
def test_a_code_holds_the_deal_its_rules_and_its_par(challenge):
    assert encode(challenge).isalnum()
    assert decode(encode(challenge)) == challenge


def test_a_code_that_someone_has_kept_still_opens():
    code = "1fI0hZnEAr2RQjy449tGntd1nFfswW9hIgbV1khsJ65kHVEgYspDKKgIOIK6xq9"
    assert decode(code) == SHUFFLED
    with_a_line = (
        "1zDh99zvKCMRYRAio0Vj0u3bi7Teuyb9y3umBXRCIu7sFPPU848AnMg4dPjDeOnlpCe4jJum16U6fq6HxMkjRAYYJa"
    )
    assert decode(with_a_line) == WINNABLE


def test_a_house_rule_that_the_first_format_lacks_travels_in_the_second(monkeypatch):
    """The target plays the part of a rule that was added after the format was fixed."""
    others = {name: options for name, options in codes._OPTIONS.items() if name != "target"}
    monkeypatch.setattr(codes, "_OPTIONS", others)
    monkeypatch.setattr(codes, "_HEADERS_OF_OPTIONS", ("Solo", "Takes"))
    code = encode.__wrapped__(SHUFFLED)
    assert code.startswith("2") and decode(code) == SHUFFLED
    monkeypatch.setattr(codes, "RULE_HEADERS", ("Solo", "Takes"))
    with pytest.raises(ValueError, match="'Target', which is newer than this program"):
        decode(code)


def test_a_damaged_code_is_refused():
    code = encode(WINNABLE)
    cut = [code[:length] for length in range(len(code))]
    mistyped = [code[:n] + "ab"[code[n] == "a"] + code[n + 1 :] for n in range(len(code))]
    for text in (*cut, *mistyped, code + "0", code * 50, "1é", f"2{code[1:]}"):
        with pytest.raises(ValueError, match="no deal code"):
            decode(text)


def test_a_code_cannot_claim_a_par_with_a_line_that_loses():
    lost = splendor.load(SAMPLES / "solo-lost.splendor")
    with pytest.raises(ValueError, match="no deal code"):
        decode(encode(Challenge(lost.rules, lost.deal, lost.history)))


def test_a_record_keeps_saying_that_its_decks_were_arranged():
    assert Challenge.of(splendor.loads(splendor.dumps(WINNABLE.new_game("Ann")))).arranged
