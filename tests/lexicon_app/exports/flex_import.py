"""A stand-in for FLEx's import of LIFT, with the option under which the file overwrites the lexicon.

Entries and senses match by GUID alone, and the homograph number is always set. An allomorph that comes again
loses its type. Examples match by their text, and a variant's relation by its type and target.
"""

from copy import deepcopy

from lxml import etree


def imported(lexicon, lift):
    """The lexicon afterwards. Both are LIFT."""
    root, incoming = etree.fromstring(lexicon), etree.fromstring(lift)
    for ids in (incoming.xpath("entry/@guid"), incoming.xpath("entry/@id | entry/sense/@id")):
        assert len(ids) == len(set(ids)), "FLEx refuses a repeated id"
    assert set(incoming.xpath("entry/relation/@ref")) <= set(incoming.xpath("entry/@id"))
    entries = {entry.get("guid"): entry for entry in root.iterchildren("entry")}
    for entry in incoming.iterchildren("entry"):
        if (own := entries.get(entry.get("guid"))) is None:
            assert entry.find("lexical-unit") is not None, "a new entry has no form"
            root.append(deepcopy(entry))
            continue
        if own.get("order", "0") != entry.get("order", "0"):
            own.set("order", entry.get("order", "0"))
        own.attrib.update({name: value for name, value in entry.items() if name != "order"})
        _merge(own, entry)
    return etree.tostring(root)


def facts(lexicon):
    """Every attribute and text of every entry, with its place."""
    found = []
    for entry in etree.fromstring(lexicon).iterchildren("entry"):
        for element in entry.iter("*"):
            place = tuple(map(_identity, [element, *element.iterancestors()]))
            found += [(place, *fact) for fact in [*element.items(), ("text", (element.text or "").strip())]]
    return sorted(found)


def _identity(element):
    if element.tag in ("example", "translation", "variant"):
        return element.tag, element.findtext("form/text", "")
    if element.tag == "relation":
        return element.tag, element.get("ref"), *element.xpath("trait/@value")
    return element.tag, *(element.get(name, "") for name in ("guid", "id", "lang", "name", "type"))


def _merge(own, incoming):
    for child in incoming:
        same = next((other for other in own if _identity(other) == _identity(child)), None)
        if same is None:
            own.append(deepcopy(child))
        elif child.tag == "variant":
            etree.strip_elements(same, "trait")
        else:
            same.attrib.update(dict(child.attrib))
            same.text = child.text if child.tag == "text" else same.text
            _merge(same, child)
