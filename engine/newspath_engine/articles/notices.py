"""Recognises what publishers show in place of a story."""

import re

from ..errors import NewspathError

PAYWALL_WARNING = "This page seems to be behind a paywall, so part of the article may be missing."
_STORY_CHARACTERS = 300

# A story about cookies or paywalls uses these words too, so each pattern speaks to the reader.
_BARRIER = re.compile(
    r"we (?:and our (?:\d+ )?(?:partners|vendors) )?(?:use|store)\b.{0,60}\b(?:cookies|on a device)"
    r"|(?:this|our) (?:web)?site uses cookies|we (?:value|care about) your privacy"
    r"|by clicking .{0,3}(?:accept|agree|i accept).{0,80}\byour?\b"
    # A button has a capital letter, and a story that names one puts it in quotation marks.
    r"|(?<![\"“‘'])(?-i:(?=[AM]))(?:accept all cookies|manage (?:your )?(?:cookie|privacy))"
    r"|you can (?:change|withdraw) your (?:choices|consent)"
    r"|(?:please|you.{0,6} need to) (?:enable|turn on) (?:javascript|js|cookies)"
    r"|enable javascript and cookies"
    r"|(?:verify|confirm) (?:that )?you(?: are|['’]re) (?:a )?(?:human|not a robot)|checking your browser",
    re.I,
)
_PAYWALL = re.compile(
    r"(?:subscribe|sign in|log in|register)(?: now| today| for free)? to (?:continue|keep reading|unlock"
    r"|read (?:more|on|the (?:full|rest)|this))"
    r"|to (?:continue|keep) reading,? (?:please )?(?:subscribe|sign|log)"
    r"|this (?:article|story|content) is (?:only )?(?:available |reserved |exclusive )?(?:only )?(?:for|to) "
    r"(?:paid |our )?subscribers|you(?: have|['’]ve) reached your (?:free |monthly )*(?:article )?limit",
    re.I,
)
_SMALL_PRINT = re.compile(
    r"cookie|consent|privacy|personali[sz]|advertis|\bads\b|legitimate interest|\byour?\b",
    re.I,
)
_QUOTATION = re.compile(r"[\"“][^\"“”]{25,400}[\"”]")


def without_notices(paragraphs: list[str], name: str) -> tuple[list[str], tuple[str, ...]]:
    """The story's own paragraphs and any warning, or a refusal if there is no story behind the notices."""
    story = [line for line in paragraphs if not is_barrier(line) and not is_paywall(line)]
    if _is_only_a_notice(paragraphs):
        raise no_article(name, ", only a consent notice or a check on the browser")
    teased = any(map(is_paywall, paragraphs))
    if not story:
        raise no_article(name, ", only an offer to subscribe" if teased else "")
    return story, (PAYWALL_WARNING,) if teased else ()


def no_article(name: str, cause: str = "") -> NewspathError:
    return NewspathError(f"No article was found in {name}{cause}; copy its text from a browser and paste it.")


def is_barrier(paragraph: str) -> bool:
    """A consent notice, a robot check or a plea for JavaScript."""
    return _addresses_reader(_BARRIER, paragraph)


def is_small_print(paragraph: str) -> bool:
    """Worded like the rest of a consent form. Too loose to trust unless the page also has a barrier."""
    return bool(_SMALL_PRINT.search(paragraph))


def is_paywall(paragraph: str) -> bool:
    return len(paragraph) < 300 and _addresses_reader(_PAYWALL, paragraph)


def _is_only_a_notice(lines: list[str]) -> bool:
    """Whether a notice and its small print are most of the page, and leave too little for a story."""
    if not any(map(is_barrier, lines)):
        return False
    rest = sum(len(line) for line in lines if not is_barrier(line) and not is_small_print(line))
    return rest < _STORY_CHARACTERS and rest < 2 / 3 * sum(map(len, lines))


def _addresses_reader(pattern: re.Pattern[str], paragraph: str) -> bool:
    # A story that reports such a notice puts it in quotation marks.
    return bool(pattern.search(_QUOTATION.sub("", paragraph[:1000])))
