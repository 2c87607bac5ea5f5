"""The schema, as migrations. A released one never changes: add the next."""

APPLICATION_ID = 0x494E5349  # "INSI"

MIGRATIONS = (
    """
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    INSERT INTO settings VALUES ('code_salt', lower(hex(randomblob(32))));

    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        code TEXT NOT NULL,
        live INTEGER NOT NULL,
        options TEXT NOT NULL,
        seats TEXT NOT NULL,
        lesson TEXT,
        deal TEXT,
        winners TEXT,
        played_seconds REAL NOT NULL,
        updated_at REAL NOT NULL
    );
    CREATE INDEX games_by_age ON games (live, updated_at);
    CREATE INDEX finished_games ON games (updated_at) WHERE winners IS NOT NULL;

    CREATE TABLE moves (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        position INTEGER NOT NULL,
        action TEXT NOT NULL,
        PRIMARY KEY (game, position)
    ) WITHOUT ROWID;

    CREATE TABLE classes (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL UNIQUE COLLATE NOCASE,
        walk_in INTEGER NOT NULL,
        used_at REAL NOT NULL
    );

    CREATE TABLE pupils (
        id TEXT PRIMARY KEY,
        class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        position INTEGER NOT NULL,
        name TEXT NOT NULL,
        short_name TEXT NOT NULL,
        alias TEXT NOT NULL,
        code TEXT NOT NULL UNIQUE
    );

    CREATE TABLE lessons (
        class TEXT PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
        state TEXT NOT NULL
    );

    CREATE TABLE attempts (
        id INTEGER PRIMARY KEY,
        person TEXT NOT NULL,
        pupil TEXT REFERENCES pupils ON DELETE CASCADE,
        game TEXT,
        turn INTEGER,
        skill TEXT NOT NULL,
        question TEXT NOT NULL,
        answer TEXT NOT NULL,
        mistake TEXT,
        hinted INTEGER NOT NULL,
        at REAL NOT NULL,
        UNIQUE (game, person, turn, question)
    );
    CREATE INDEX attempts_by_pupil ON attempts (pupil, at)
    """,
    """
    ALTER TABLE attempts ADD COLUMN lesson TEXT;
    UPDATE attempts SET lesson = (
        SELECT json_extract(state, '$.id') FROM lessons JOIN pupils USING (class)
        WHERE pupils.id = attempts.pupil AND json_valid(state)
        AND attempts.at >= json_extract(state, '$.started_at')
    );

    CREATE INDEX attempts_by_person ON attempts (person);

    CREATE TABLE days_used (at REAL PRIMARY KEY);

    CREATE TABLE people (
        id TEXT PRIMARY KEY,
        pupil TEXT REFERENCES pupils ON DELETE CASCADE,
        profile TEXT NOT NULL,
        seen_at REAL NOT NULL
    );

    CREATE TABLE guest_codes (
        hash TEXT PRIMARY KEY,
        person TEXT NOT NULL REFERENCES people ON DELETE CASCADE
    );
    CREATE INDEX guest_codes_by_person ON guest_codes (person)
    """,
    """
    ALTER TABLE classes ADD COLUMN slips_for TEXT NOT NULL DEFAULT '';

    UPDATE attempts SET lesson = (SELECT lesson FROM games WHERE games.id = attempts.game)
        WHERE lesson IS NULL AND pupil IS NOT NULL;

    CREATE TABLE lessons_held (
        id TEXT PRIMARY KEY,
        class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        started_at REAL NOT NULL
    );
    INSERT INTO lessons_held
        SELECT lesson, class, min(at) FROM attempts JOIN pupils ON pupils.id = pupil
        WHERE lesson IS NOT NULL GROUP BY lesson ORDER BY min(attempts.id);
    INSERT OR IGNORE INTO lessons_held
        SELECT json_extract(state, '$.id'), class, json_extract(state, '$.started_at')
        FROM lessons WHERE json_valid(state);

    CREATE TABLE attendance (
        lesson TEXT NOT NULL REFERENCES lessons_held ON DELETE CASCADE,
        pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
        PRIMARY KEY (lesson, pupil)
    ) WITHOUT ROWID;
    INSERT OR IGNORE INTO attendance
        SELECT lesson, pupil FROM attempts WHERE lesson IS NOT NULL AND pupil IS NOT NULL
    """,
    """
    ALTER TABLE classes ADD COLUMN programme TEXT;

    ALTER TABLE attempts ADD COLUMN level INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE attempts ADD COLUMN suspects TEXT;
    ALTER TABLE attempts ADD COLUMN tested TEXT;
    ALTER TABLE attempts ADD COLUMN quiz INTEGER
    """,
    """
    ALTER TABLE pupils ADD COLUMN adjustments TEXT;

    CREATE TABLE works (
        id TEXT PRIMARY KEY,
        class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        terms TEXT NOT NULL,
        slots TEXT NOT NULL,
        made_at REAL NOT NULL
    );
    CREATE TABLE sittings (
        work TEXT NOT NULL REFERENCES works ON DELETE CASCADE,
        pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
        state TEXT NOT NULL,
        PRIMARY KEY (work, pupil)
    ) WITHOUT ROWID;
    CREATE INDEX sittings_by_pupil ON sittings (pupil);
    CREATE TABLE work_items (
        work TEXT NOT NULL,
        pupil TEXT NOT NULL,
        position INTEGER NOT NULL,
        topic TEXT NOT NULL,
        level INTEGER NOT NULL,
        question TEXT NOT NULL,
        points INTEGER NOT NULL,
        answer TEXT,
        misses INTEGER NOT NULL DEFAULT 0,
        helped INTEGER NOT NULL DEFAULT 0,
        awarded REAL,
        PRIMARY KEY (work, pupil, position),
        FOREIGN KEY (work, pupil) REFERENCES sittings ON DELETE CASCADE
    );
    ALTER TABLE attempts ADD COLUMN work TEXT REFERENCES works ON DELETE CASCADE;
    CREATE INDEX attempts_by_work ON attempts (work) WHERE work IS NOT NULL;

    CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        state TEXT NOT NULL,
        started_at REAL NOT NULL
    );
    CREATE TABLE tournament_seats (
        tournament TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
        round INTEGER NOT NULL,
        pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE,
        outcome TEXT NOT NULL,
        PRIMARY KEY (tournament, round, pupil)
    ) WITHOUT ROWID
    """,
)
