-- Loads, their rows and their records. docs/architecture.md explains the model, and packing.rs every `data` column.

CREATE TABLE loads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    number INTEGER UNIQUE, -- what people see; NULL for a draft
    source INTEGER REFERENCES sources, -- NULL for a draft whose source is not saved yet
    original INTEGER NOT NULL REFERENCES originals,
    record_type INTEGER REFERENCES record_types, -- NULL for a draft
    status TEXT NOT NULL CHECK (status IN ('draft', 'held', 'loaded', 'undone')),
    revision INTEGER NOT NULL DEFAULT 0, -- the one in force
    fixed INTEGER NOT NULL DEFAULT 0, -- a fix of it is in force
    view TEXT NOT NULL, -- JSON
    plan TEXT NOT NULL, -- JSON
    recipe TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX loads_by_source ON loads (source);
CREATE INDEX loads_by_original ON loads (original);
CREATE INDEX loads_by_status ON loads (status);

-- The rows as the vendor sent them, in file order.
CREATE TABLE row_pages (
    load INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
    first_row INTEGER NOT NULL,
    sha256 BLOB NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (load, first_row)
) STRICT;

-- One run of the checks over a load's rows. Each fix makes another.
CREATE TABLE revisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    load INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
    -- The sorted fingerprints of records that have no key, which show a file that was sent twice.
    sha256 BLOB,
    data BLOB
) STRICT;

CREATE INDEX revisions_by_load ON revisions (load);

-- What became of each row of the row page with the same first row.
CREATE TABLE outcome_pages (
    revision INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
    first_row INTEGER NOT NULL,
    last_row INTEGER NOT NULL,
    tags TEXT NOT NULL, -- what kinds of row it has, so that a filter can pass over it
    sha256 BLOB NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (revision, first_row)
) STRICT;

CREATE INDEX outcome_tags ON outcome_pages (revision, first_row, last_row, tags);

-- Record versions in key order. A record's current version is in the highest active layer that has its key.
CREATE TABLE layers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    load INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
    revision INTEGER NOT NULL, -- the one that made it; a published layer outlives it
    fix INTEGER, -- the load's fix that it carries out
    position INTEGER, -- NULL until it is published
    active INTEGER NOT NULL DEFAULT 0,
    changed INTEGER NOT NULL DEFAULT 0 -- rises across all layers with each publication or undo
) STRICT;

CREATE INDEX layers_by_load ON layers (load);
CREATE INDEX layers_by_change ON layers (changed);

-- A layer's part in one pay period and run. Other records than pay have one, whose run is empty.
CREATE TABLE segments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    layer INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
    run BLOB NOT NULL,
    entries INTEGER NOT NULL DEFAULT 0,
    blocks INTEGER NOT NULL DEFAULT 0,
    exported INTEGER NOT NULL DEFAULT 0, -- the next system has it, as far as Vouch knows
    UNIQUE (layer, run)
) STRICT;

CREATE TABLE blocks (
    segment INTEGER NOT NULL REFERENCES segments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    last_key BLOB NOT NULL,
    sha256 BLOB NOT NULL,
    data BLOB NOT NULL
) STRICT;

CREATE UNIQUE INDEX blocks_in_order ON blocks (segment, number, last_key, sha256);

-- `cover` has every key of `segment`, so a reader of both can leave `segment` unread.
CREATE TABLE covers (
    segment INTEGER NOT NULL REFERENCES segments,
    cover INTEGER NOT NULL REFERENCES segments,
    PRIMARY KEY (segment, cover)
) STRICT, WITHOUT ROWID;

CREATE INDEX covers_by_cover ON covers (cover);

-- `layer` replaced `load`, or changed some of its records.
CREATE TABLE supersessions (
    load INTEGER NOT NULL REFERENCES loads,
    layer INTEGER NOT NULL REFERENCES layers,
    PRIMARY KEY (load, layer)
) STRICT, WITHOUT ROWID;

CREATE INDEX supersessions_by_layer ON supersessions (layer);

CREATE TABLE exports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    load INTEGER NOT NULL REFERENCES loads,
    record TEXT NOT NULL, -- JSON
    pay INTEGER NOT NULL, -- its records or changes were among the files
    baseline TEXT -- JSON: the segments that its changes.csv was measured against
) STRICT;

CREATE INDEX exports_by_load ON exports (load);
