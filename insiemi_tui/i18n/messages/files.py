"""Why a file or a record is refused."""

# fmt: off
MESSAGES = {
    "error.file_missing": ("Il file non esiste.", "The file does not exist."),
    "error.file_is_folder": ("È una cartella, non un file.", "That is a folder, not a file."),
    "error.file_unreadable": ("Il file non si può leggere ({reason}).", "The file cannot be read ({reason})."),
    "error.file_too_large": ("Il file supera il limite di {limit} KiB.", "The file is over the limit of {limit} KiB."),
    "error.file_not_text": ("Il file non è un testo in UTF-8, UTF-16 o Windows-1252.", "The file is not text in UTF-8, UTF-16 or Windows-1252."),
    "error.file_empty": ("Il file è vuoto.", "The file is empty."),
    "error.not_json": ("Non è JSON valido: riga {line}, colonna {column}.", "Not valid JSON: line {line}, column {column}."),
    "error.too_deep": ("Il JSON ha più di {limit} livelli annidati.", "The JSON is nested more than {limit} levels deep."),
    "error.not_a_record": ('Non è una partita di Insiemi: serve un oggetto con "format": "insiemi-record".', 'Not an Insiemi record: it must be an object with "format": "insiemi-record".'),
    "error.newer_version": ("La partita è nella versione {version} del formato; questo programma legge fino alla {known}. Aggiorna Insiemi.", "The record has format version {version}; this program reads up to {known}. Upgrade Insiemi."),
    "error.missing_field": ("Manca il campo {field}.", "The field {field} is missing."),
    "error.repeated_field": ("Il campo {field} compare due volte con valori diversi.", "The field {field} appears twice with different values."),
    "error.bad_field": ("Valore non valido in {field}: {value}.", "Invalid value in {field}: {value}."),
    "error.bad_deck": ("Il mazzo deve avere 40 carte tutte diverse: ne ha {count}, di cui {different} diverse.", "The deck must hold 40 different cards: it has {count}, {different} of them different."),
    "error.bad_specials": ("Le carte speciali devono essere 24: 8 per tipo.", "There must be 24 special cards: 8 of each kind."),
    "error.bad_player_count": ("Si gioca in 3 o in 4, non in {count}.", "The game is for 3 or 4 players, not {count}."),
}
