-- What a workspace holds besides its loads. AUTOINCREMENT keeps an id from ever naming two things.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE, -- SQLite's own NOCASE knows only ASCII
    record_type TEXT NOT NULL,
    settings TEXT NOT NULL, -- JSON
    columns TEXT NOT NULL, -- JSON
    readings TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE record_types (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    sha256 TEXT NOT NULL, -- of json
    json TEXT NOT NULL,
    UNIQUE (name, version, sha256)
) STRICT;

CREATE TABLE originals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256 TEXT UNIQUE, -- NULL until the last chunk is in
    bytes INTEGER NOT NULL
) STRICT;

-- Each holds 1 MiB of the file, or what is left of it, as an LZ4 block.
CREATE TABLE original_chunks (
    original INTEGER NOT NULL REFERENCES originals ON DELETE CASCADE,
    number INTEGER NOT NULL,
    crc32 INTEGER NOT NULL, -- of data
    data BLOB NOT NULL,
    UNIQUE (original, number)
) STRICT;

CREATE TABLE reference_tables (
    kind TEXT NOT NULL,
    version INTEGER NOT NULL,
    file_name TEXT NOT NULL,
    file_sha256 TEXT NOT NULL,
    rows INTEGER NOT NULL,
    imported_at TEXT NOT NULL,
    imported_by TEXT NOT NULL,
    note TEXT NOT NULL,
    content TEXT NOT NULL, -- JSON, whose SHA-256 is in the audit entry of the import
    UNIQUE (kind, version)
) STRICT;

CREATE TABLE audit (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    at TEXT NOT NULL,
    user TEXT NOT NULL,
    action TEXT NOT NULL,
    load INTEGER, -- loads.id, with no foreign key because a draft is deleted and its entries stay
    summary TEXT NOT NULL,
    detail TEXT NOT NULL, -- JSON
    previous_hash TEXT NOT NULL,
    hash TEXT NOT NULL
) STRICT;

CREATE INDEX audit_by_load ON audit (load) WHERE load IS NOT NULL;

CREATE TRIGGER audit_is_never_changed BEFORE UPDATE ON audit
BEGIN SELECT RAISE(ABORT, 'the audit chain is append-only'); END;

CREATE TRIGGER audit_is_never_shortened BEFORE DELETE ON audit
BEGIN SELECT RAISE(ABORT, 'the audit chain is append-only'); END;

-- INSERT OR REPLACE would get past the two above.
CREATE TRIGGER audit_only_grows BEFORE INSERT ON audit WHEN NEW.number <= (SELECT max(number) FROM audit)
BEGIN SELECT RAISE(ABORT, 'the audit chain is append-only'); END;
