"""Skills and mistakes by name, as reviews and reports list them."""

# fmt: off
MESSAGES = {
    "skill.union": ("Unione", "Union"),
    "skill.intersection": ("Intersezione", "Intersection"),
    "skill.subset": ("Sottoinsiemi", "Subsets"),
    "skill.empty": ("Insieme vuoto", "Empty set"),
    "skill.membership": ("Appartiene o è incluso", "Element or subset"),
    "skill.counting": ("Elementi e carte", "Elements and cards"),
    "skill.difference": ("Differenza", "Difference"),
    "mistake.swapped": ("unione e intersezione scambiate", "union and intersection swapped"),
    "mistake.shared_left_out": ("unione senza i numeri comuni", "union without shared numbers"),
    "mistake.one_set_only": ("un solo insieme dei due", "only one of the two sets"),
    "mistake.third_suit": ("numeri di un terzo seme", "numbers of a third suit"),
    "mistake.some_missed": ("qualche numero dimenticato", "some numbers missed"),
    "mistake.empty_missed": ("insieme vuoto non riconosciuto", "empty set not recognised"),
    "mistake.empty_claimed": ("vuoto quando non lo è", "empty when it is not"),
    "mistake.not_included": ("incluso quando non lo è", "a subset when it is not"),
    "mistake.inclusion_denied": ("inclusione non riconosciuta", "subset not recognised"),
    "mistake.proper_improper": ("proprio e improprio scambiati", "proper and improper swapped"),
    "mistake.element_or_set": ("elemento e insieme scambiati", "element and set mixed up"),
    "mistake.cards_or_elements": ("carte ed elementi scambiati", "cards and elements mixed up"),
    "mistake.extras_ignored": ("carte superflue non sottratte", "extra cards not subtracted"),
    "mistake.extras_added": ("carte superflue sommate", "extra cards added"),
    "mistake.other": ("altri errori", "other mistakes"),
}
