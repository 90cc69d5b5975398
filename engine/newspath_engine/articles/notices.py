"""Recognises what publishers show in place of a story."""

import re

# A story about cookies or paywalls uses these words too, so each pattern speaks to the reader.
_BARRIER = re.compile(
    r"we (?:and our (?:\d+ )?(?:partners|vendors) )?(?:use|store)\b.{0,60}\b(?:cookies|on a device)"
    r"|(?:this|our) (?:web)?site uses cookies|we (?:value|care about) your privacy"
    r"|by clicking .{0,3}(?:accept|agree|i accept)|accept all cookies|manage (?:your )?(?:cookie|privacy)"
    r"|you can (?:change|withdraw) your (?:choices|consent)"
    r"|(?:please|need to) (?:enable|turn on) (?:javascript|js|cookies)|enable javascript and cookies"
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


def is_barrier(paragraph: str) -> bool:
    """A consent notice, a robot check or a plea for JavaScript."""
    return _addresses_reader(_BARRIER, paragraph)


def is_small_print(paragraph: str) -> bool:
    """Worded like the rest of a consent form. Too loose to trust unless the page also has a barrier."""
    return bool(_SMALL_PRINT.search(paragraph))


def is_paywall(paragraph: str) -> bool:
    return len(paragraph) < 300 and _addresses_reader(_PAYWALL, paragraph)


def _addresses_reader(pattern: re.Pattern[str], paragraph: str) -> bool:
    # A story that reports such a notice puts it in quotation marks.
    return bool(pattern.search(_QUOTATION.sub("", paragraph[:1000])))
