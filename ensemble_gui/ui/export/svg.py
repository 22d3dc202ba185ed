"""Qt's SVG, made into one that browsers, slide programs and editors all draw alike."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..widgets import text_width

_SVG = "http://www.w3.org/2000/svg"
# Those that follow Inter are narrower, so nothing overlaps where it is not installed.
_FAMILIES = "Inter, Helvetica, Arial, 'Liberation Sans', sans-serif"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NUMBER = r"-?[\d.]+(?:e[-+]?\d+)?"


def portable(qt_svg: bytes, size: tuple[int, int]) -> bytes:
    ElementTree.register_namespace("", _SVG)
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    root = ElementTree.fromstring(_NOT_XML.sub("\ufffd", qt_svg.decode(errors="replace")))
    root.attrib.update(width=str(size[0]), height=str(size[1]))
    for element in reversed(list(root.iter())):  # children before their parents
        if element.get("font-family") == "Inter":
            element.set("font-family", _FAMILIES)
        # Qt opens a group at every change of pen.
        element[:] = [child for child in element if len(child) or not _is(child, "g")]
        _join_runs(element)
        if _is(element, "g") and "transform" in element.attrib:
            _put_in_pixels(element)
    document: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return document


def _is(element: Element, name: str) -> bool:
    return element.tag == f"{{{_SVG}}}{name}"


def _join_runs(group: Element) -> None:
    """Qt splits a line at each Greek letter, and in another typeface the pieces would not meet."""
    last = None
    for child in list(group):
        if last is not None and _is(child, "text") and _continues(last, child):
            last.text = f"{last.text or ''}{child.text or ''}"
            group.remove(child)
        else:
            last = child if _is(child, "text") else None


def _continues(before: Element, after: Element) -> bool:
    if before.attrib | {"x": ""} != after.attrib | {"x": ""}:
        return False
    size, is_strong = float(before.get("font-size", 0)), before.get("font-weight") != "400"
    end = float(before.get("x", 0)) + text_width(before.text or "", size, is_strong)
    return abs(float(after.get("x", 0)) - end) < 1.5


def _put_in_pixels(group: Element) -> None:
    """Few programs know `non-scaling-stroke`, and the others would stretch the pen with a chart's axes."""
    if not all(child.get("vector-effect") == "non-scaling-stroke" for child in group):
        return
    if not all("d" in child.attrib or "points" in child.attrib for child in group):
        return
    a, b, c, d, e, f = map(float, re.findall(_NUMBER, group.attrib.pop("transform")))

    def moved(pair: re.Match[str]) -> str:
        x, y = float(pair[1]), float(pair[2])
        return f"{a * x + c * y + e:.2f},{b * x + d * y + f:.2f}"

    for child in group:
        name = "d" if "d" in child.attrib else "points"
        child.set(name, re.sub(f"({_NUMBER}),({_NUMBER})", moved, child.attrib[name]))
        del child.attrib["vector-effect"]
