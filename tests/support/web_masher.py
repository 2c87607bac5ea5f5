"""Someone who presses whatever a live page shows, and at times sends what no page would."""

import json
from base64 import b64encode
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from tests.support.page_client import PageClient

_LISTS = "Rossi Ada\nHu Wei\nClasse 1A\n?? 12", "Cognome;Nome;Classe\nRossi;Ada;1A\nNeri;Ugo;2B"
# What someone might mean to type: in a field of this name, or of this type, or in any other.
MEANT = {
    "sets": ["A = {1, 2, 3}\nB = {2, 5}", "A = {a, b}; B = {}; U = {a, b, c}"],
    "expression": ["A ∪ B", "A − B", "(A ∩ B) × A", "P(A)"],
    "text": [*_LISTS, "A ∩ B", "D = {1, x}", "{1, 2}", "3"],
    "mark": ["", "6", "7,5", "10"],
    "points": ["", "0", "1", "1,5"],
    "number": ["0", "1", "2", "3", "12"],
    "date": ["", "2027-01-15", "2027-02-20", "1999-12-31"],
    "file": [b64encode(one.encode()).decode() for one in _LISTS],
    "numero": ["", "7"],
    "": ["Ada", "Neri Ugo", "2B", "1", "2", "Sì"],
}
JUNK = [
    *("", " ", "0", "-1", "1", "31", "999999999", "9" * 30, "1e308", "nan", "inf", "²", "٣", "1,5"),
    *("true", "it", "union", "hearts", "7h", "0001-01-01", "9999-12-31", "2027-02-30", "../.."),
    *("\x00", "\ud800", "\u202e\x1b[2J", "<b>{0}%s{{", "A = {", "((((", "张" * 60, "a\n" * 40),
    *("x" * 2000, "9" * 5000, "(" * 900),
]
NOT_TEXT = [7, 1.5, None, True, [], {"": ""}]
IN_ADDRESSES = "classe", "alunno", "dal", "al", "lezione", "torneo", "n", "lingua", "argomenti"
_BARE_OPTIONS = "<option>", "<option selected>"
# They are on most pages, and would cut short each game and each question.
_LEADING_AWAY = "leave", "back", "open", "class", "language"


@dataclass
class Control:
    """A button or a form, with the values that each of its fields may take. None is unticked."""

    action: str
    fields: dict = field(default_factory=dict)

    def filled(self, random):
        chosen = {name: random.choice(values or [None]) for name, values in self.fields.items()}
        return {name: value for name, value in chosen.items() if value is not None}


class Controls(HTMLParser):
    """Those of some markup, and its links."""

    def __init__(self, markup):
        super().__init__()
        self.found, self.links = [], []
        self._form = self._select = None
        # By the id of the form, since a field may be outside it and name it.
        self._fields = defaultdict(dict)
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        has = dict(attrs)
        if tag == "form":
            self._form = Control(has.get("data-do"), self._fields[has.get("id", object())])
            self.found += [self._form] * bool(self._form.action)
        elif "data-do" in has:
            sent = json.loads(has.get("data-with", "{}"))
            self.found.append(Control(has["data-do"], {name: [sent[name]] for name in sent}))
        elif tag == "a" and has.get("href", "").startswith("/docente"):
            self.links.append(has["href"].partition("#")[0])
        elif tag == "option" and self._select is not None and "value" in has:
            self._select.append(has["value"])
        elif "form" in has and "name" in has:
            self._fields[has["form"]][has["name"]] = _values_of(has)
        elif self._form and "name" in has:
            values = self._form.fields.setdefault(has["name"], [])
            self._select = values if tag == "select" else None
            values += [] if tag == "select" else _values_of(has)

    def handle_data(self, data):
        if self._select is not None and self.get_starttag_text() in _BARE_OPTIONS and data.strip():
            self._select.append(data)

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = self._select = None


def _values_of(has):
    kind, value = has.get("type"), has.get("value")
    if kind in ("hidden", "radio"):
        return [value]
    if "data-digits" in has:
        return MEANT["number"]
    if kind == "checkbox":
        return [value, *([value] * 6 if "checked" in has else []), None]
    meant = MEANT.get(has["name"]) or MEANT.get(kind) or MEANT[""]
    return meant + [value] * (2 * len(meant) if value else 0)


class Masher:
    """`actions` are all that its face knows; with none, it sends only what its page shows.

    It never sends those in `spared`. `accepted` and `refused` count its messages by action.
    """

    def __init__(self, http, site, random, actions=(), spared=()):
        self._http, self._site, self._random = http, site, random
        self._actions, self.spared = sorted(actions), set(spared)
        self.accepted, self.refused = Counter(), Counter()
        self.page = None
        self._seen = deque(maxlen=300)

    async def open(self, path, **tickets):
        await self.close()
        self.page = await _Page.open(self._http, self._site, path, **tickets)
        return self

    async def close(self):
        if self.page:
            await self.page.close()

    async def press(self):
        """One message: as the page would send it, or stale, or misplaced, or spoilt."""
        random, page = self._random, self.page
        shown = [one for one in page.controls().found if one.action not in self.spared]
        roll = random.random() if self._actions else 1
        if not shown and (roll >= 0.08 or not self._seen):
            return await page.do("ping")
        scene = page.scene
        if roll < 0.08 and self._seen:
            control = random.choice(self._seen)
            scene = random.choice([scene, scene, scene - 1, -1, 10**30])
        else:
            self._seen.append(control := self._choose(shown))
        action, fields = control.action, control.filled(random)
        if 0.08 <= roll < 0.16:
            action = random.choice([one for one in self._actions if one not in self.spared])
            fields = random.choice(self._seen).filled(random) | fields
        if 0.12 <= roll < 0.4:
            self._spoil(fields)
        refusal = await page.send(action, fields, scene)
        (self.refused if refusal else self.accepted)[action] += 1
        return refusal

    def link(self):
        """One of the page's, which may be spoilt if it sends junk. None if there are none."""
        if not (links := self.page.controls().links):
            return None
        address = urlsplit(self._random.choice(links))
        if not self._actions or self._random.random() < 0.6:
            return address.geturl()
        steps, query = address.path.split("/"), dict(parse_qsl(address.query))
        junk = self._random.choice(JUNK)[:600].encode(errors="surrogatepass")
        if len(steps) > 3 and self._random.random() < 0.2:
            steps[self._random.randrange(3, len(steps))] = quote(junk, safe="") or "-"
        else:
            query[self._random.choice([*query, *query, *IN_ADDRESSES])] = junk
        return f"{'/'.join(steps)}?{urlencode(query)}"

    def _choose(self, shown):
        """The rarer an action has been, the likelier it is."""
        alike = Counter(one.action for one in shown)

        def weight(action):
            tried = self.accepted[action] + self.refused[action]
            return (0.03 if action in _LEADING_AWAY else 1) / alike[action] / (5 + tried)

        return self._random.choices(shown, [weight(one.action) for one in shown])[0]

    def _spoil(self, fields):
        """One field only, so that the others let it get as far as it can. Boxes seldom matter."""
        names = [name for name in fields if fields[name] != "true"] or [*fields] or ["value"]
        name, roll = self._random.choice(names), self._random.random()
        if roll < 0.1:
            fields.pop(name, None)
        else:
            fields[name] = self._random.choice(NOT_TEXT if roll < 0.2 else JUNK)


class _Page(PageClient):
    """It keeps no history, since it may be open for long."""

    _read = "", None

    def keep(self, message):
        pass

    def controls(self):
        """What is over a page hides the rest."""
        markup = self.parts.get("covers") or self.markup
        if markup != self._read[0] or not self._read[1]:
            self._read = markup, Controls(markup)
        return self._read[1]
