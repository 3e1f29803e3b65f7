import pytest
from clicks import FRIEND, ME, button, sit_down, start, take_turns

pytestmark = pytest.mark.needs_server

# As in Safari: sound starts only if it is asked for during a tap.
STRICT = """{
    window.tones = 0;
    const begin = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { tones++; begin.call(this, when) };
    AudioContext.prototype.resume = function () {
        this.allowed ||= window.event?.type === "click";
        return this.allowed ? Promise.resolve() : new Promise(() => {});
    };
}"""


def test_after_a_reload_any_tap_lets_the_chime_sound(visitor):
    host = visitor(None)
    host.context.add_init_script(STRICT)
    start(host, FRIEND, ME)
    guest = sit_down(visitor, host.url, "Ben")
    button(host, "Sound off").click()
    host.reload()
    host.locator(".log, .top-status").first.click()
    assert host.evaluate("tones") == 0
    take_turns((guest, "take WUG"))
    host.wait_for_function("() => tones > 0")
