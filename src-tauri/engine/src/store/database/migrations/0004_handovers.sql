-- The account of what was handed out for payment. Rows are only ever added.
--
-- From here on `segments.exported` and `exports.baseline` are never written. They stay as the first release sealed
-- them, and are the account's opening balance.

CREATE TABLE handovers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE, -- what people see
    destination TEXT NOT NULL,
    subject TEXT, -- the load or period that was exported
    takes_back TEXT UNIQUE, -- the name of another handover
    detail TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX handovers_by_subject ON handovers (subject);

-- What the destination had of one run before and after a handover. Each is JSON that lists a stack of segments.
CREATE TABLE handover_runs (
    handover INTEGER NOT NULL REFERENCES handovers,
    source INTEGER NOT NULL REFERENCES sources,
    record_type TEXT NOT NULL,
    run BLOB NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    UNIQUE (source, record_type, run, handover)
) STRICT;

CREATE INDEX handover_runs_by_handover ON handover_runs (handover);

-- The loads that a handover exported. A restore may take a load away and keep its handover, so there is no foreign key.
CREATE TABLE handover_loads (
    load INTEGER NOT NULL,
    handover INTEGER NOT NULL REFERENCES handovers,
    PRIMARY KEY (load, handover)
) STRICT, WITHOUT ROWID;

CREATE INDEX handover_loads_by_handover ON handover_loads (handover);

-- Record versions that the account keeps itself, where the book's own segments do not say what was handed out.
CREATE TABLE account_segments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    handover INTEGER NOT NULL REFERENCES handovers,
    load INTEGER NOT NULL, -- the one that the versions came from
    record_type INTEGER NOT NULL REFERENCES record_types
) STRICT;

CREATE INDEX account_segments_by_handover ON account_segments (handover);

CREATE TABLE account_blocks (
    segment INTEGER NOT NULL REFERENCES account_segments,
    number INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    last_key BLOB NOT NULL,
    sha256 BLOB NOT NULL,
    data BLOB NOT NULL
) STRICT;

CREATE UNIQUE INDEX account_blocks_in_order ON account_blocks (segment, number, last_key, entries, sha256);

-- The hidden folder of each export in progress, so that one which a killed export left can be found and removed.
CREATE TABLE staging_folders (
    path TEXT PRIMARY KEY
) STRICT;
