-- Format 1. docs/campaign-file.md describes it.
-- A state table is an id and a JSON body; its other columns are derived, for the indexes.

CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), body TEXT NOT NULL);

CREATE TABLE characters (
    id INTEGER PRIMARY KEY,
    key TEXT AS (json_extract(body, '$.key')) STORED,
    hero INTEGER AS (json_extract(body, '$.hero') IS 1) STORED,
    met INTEGER AS (json_extract(body, '$.met') IS 1) STORED,
    known INTEGER AS (json_extract(body, '$.known') IS 1) STORED,
    removed INTEGER AS (json_extract(body, '$.removed') IS 1) STORED,
    body TEXT NOT NULL
);
CREATE UNIQUE INDEX characters_by_name ON characters (key) WHERE removed = 0;
CREATE INDEX characters_by_rank ON characters (removed, met, hero, key);
CREATE INDEX characters_known ON characters (removed, known, key);

CREATE TABLE groups (
    id INTEGER PRIMARY KEY,
    key TEXT AS (json_extract(body, '$.key')) STORED,
    body TEXT NOT NULL
);
CREATE UNIQUE INDEX groups_by_name ON groups (key);

CREATE TABLE standings (
    id INTEGER PRIMARY KEY,
    npc INTEGER AS (json_extract(body, '$.npc')) STORED,
    hero INTEGER AS (json_extract(body, '$.hero')) STORED,
    body TEXT NOT NULL
);
CREATE UNIQUE INDEX standings_by_pair ON standings (npc, hero);
CREATE INDEX standings_by_hero ON standings (hero);

CREATE TABLE proposals (
    id INTEGER PRIMARY KEY,
    npc INTEGER AS (json_extract(body, '$.npc')) STORED,
    key TEXT AS (json_extract(body, '$.key')) STORED,
    body TEXT NOT NULL
);
CREATE UNIQUE INDEX proposals_by_topic ON proposals (npc, key);

CREATE TABLE offers (id INTEGER PRIMARY KEY, body TEXT NOT NULL);

CREATE TABLE clocks (
    id INTEGER PRIMARY KEY,
    npc INTEGER AS (json_extract(body, '$.npc')) STORED,
    running INTEGER AS (json_extract(body, '$.running') IS 1) STORED,
    shown INTEGER AS (json_extract(body, '$.shown') IS NOT NULL) STORED,
    body TEXT NOT NULL
);
CREATE INDEX clocks_by_npc ON clocks (npc);
CREATE INDEX clocks_running ON clocks (running);
CREATE INDEX clocks_shown ON clocks (shown);

CREATE TABLE sightings (id INTEGER PRIMARY KEY, body TEXT NOT NULL);

CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('live', 'undone', 'dropped')),
    scene INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    is_check INTEGER AS (json_extract(report, '$.check_kind') IS NOT NULL) STORED,
    report TEXT NOT NULL
);
CREATE INDEX journal_by_state ON journal (state);
CREATE INDEX journal_checks ON journal (state, is_check);

CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES journal,
    in_table TEXT NOT NULL,
    row INTEGER NOT NULL,
    before TEXT,
    after TEXT
);
CREATE INDEX changes_by_entry ON changes (entry);
CREATE INDEX changes_of_standings ON changes (row) WHERE in_table = 'standings';

CREATE TABLE mentions (
    character INTEGER NOT NULL,
    entry INTEGER NOT NULL REFERENCES journal,
    PRIMARY KEY (character, entry)
) WITHOUT ROWID;

CREATE TABLE requests (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    fingerprint TEXT NOT NULL,
    response TEXT NOT NULL
);
