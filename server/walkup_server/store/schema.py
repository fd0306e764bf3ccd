"""The tables of the save file, and the steps that bring an older file up to date."""

APPLICATION_ID = 0x57414C4B  # "WALK"

MIGRATIONS = (
    """
    CREATE TABLE account (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded TEXT NOT NULL UNIQUE,
        bot INTEGER NOT NULL,
        seen REAL NOT NULL,
        expires REAL,
        password TEXT NOT NULL DEFAULT '',
        muted INTEGER NOT NULL DEFAULT 0,
        banned TEXT
    );
    CREATE INDEX account_by_expiry ON account (expires) WHERE expires IS NOT NULL;
    CREATE TABLE token (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        account INTEGER NOT NULL REFERENCES account ON DELETE CASCADE,
        hash BLOB NOT NULL
    );
    CREATE INDEX token_by_account ON token (account);
    CREATE TABLE stance (
        account INTEGER NOT NULL REFERENCES account ON DELETE CASCADE,
        other INTEGER NOT NULL REFERENCES account ON DELETE CASCADE,
        stance TEXT NOT NULL,
        PRIMARY KEY (account, other)
    );
    CREATE TABLE banned_network (network TEXT PRIMARY KEY, reason TEXT NOT NULL);
    CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE pack (digest TEXT PRIMARY KEY, content BLOB NOT NULL);
    CREATE TABLE run (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        key TEXT NOT NULL UNIQUE,
        pack TEXT NOT NULL REFERENCES pack,
        rules INTEGER NOT NULL,
        seed TEXT NOT NULL,
        mode TEXT NOT NULL,
        difficulty TEXT NOT NULL,
        board TEXT NOT NULL,
        admit TEXT NOT NULL,
        started REAL NOT NULL,
        ended REAL,
        outcome TEXT NOT NULL DEFAULT '',
        digest TEXT NOT NULL DEFAULT ''
    );
    CREATE TABLE seat (
        run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
        number INTEGER NOT NULL,
        account INTEGER NOT NULL REFERENCES account ON DELETE CASCADE,
        floor INTEGER NOT NULL DEFAULT 1,
        turn INTEGER NOT NULL DEFAULT 0,
        rescued INTEGER NOT NULL DEFAULT 0,
        kills INTEGER NOT NULL DEFAULT 0,
        killed_by TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (run, number)
    );
    CREATE INDEX seat_by_account ON seat (account, run);
    CREATE TABLE score (
        run INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
        board TEXT NOT NULL,
        mode TEXT NOT NULL,
        difficulty TEXT NOT NULL,
        won INTEGER NOT NULL,
        rescued INTEGER NOT NULL,
        floor INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        ended REAL NOT NULL
    );
    CREATE INDEX score_by_rank
        ON score (board, mode, difficulty, won DESC, rescued DESC, floor DESC, turn);
    CREATE INDEX score_by_time ON score (ended);
    CREATE TABLE journal (
        run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
        step INTEGER NOT NULL,
        floor INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        input BLOB NOT NULL,
        frames BLOB NOT NULL,
        PRIMARY KEY (run, step)
    ) WITHOUT ROWID;
    CREATE TABLE snapshot (
        run INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
        step INTEGER NOT NULL,
        rules INTEGER NOT NULL,
        state BLOB NOT NULL
    );
    """,
    """
    ALTER TABLE run ADD COLUMN mayday INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE run ADD COLUMN goal INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE run ADD COLUMN answers INTEGER REFERENCES run ON DELETE SET NULL;
    ALTER TABLE run ADD COLUMN door TEXT NOT NULL DEFAULT 'invite';
    ALTER TABLE run ADD COLUMN countdown INTEGER NOT NULL DEFAULT 8;
    CREATE INDEX run_by_call ON run (answers) WHERE answers IS NOT NULL;
    ALTER TABLE seat ADD COLUMN gone INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE invite (
        code TEXT PRIMARY KEY,
        run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
        expires REAL NOT NULL,
        used_by INTEGER
    );
    CREATE INDEX invite_by_run ON invite (run);
    CREATE TABLE mayday (
        run INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
        code TEXT NOT NULL UNIQUE,
        floor INTEGER NOT NULL,
        expires REAL NOT NULL,
        state TEXT NOT NULL,
        rescuer INTEGER REFERENCES account ON DELETE SET NULL
    );
    CREATE INDEX mayday_by_state ON mayday (state, expires);
    CREATE INDEX mayday_by_rescuer ON mayday (rescuer);
    """,
    """
    ALTER TABLE run ADD COLUMN heritage TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE run ADD COLUMN day TEXT NOT NULL DEFAULT '';
    ALTER TABLE run ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX run_by_day ON run (day) WHERE day != '';
    CREATE TABLE met (
        account INTEGER NOT NULL REFERENCES account ON DELETE CASCADE,
        word TEXT NOT NULL,
        PRIMARY KEY (account, word)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE recording (
        run INTEGER PRIMARY KEY REFERENCES run ON DELETE CASCADE,
        size INTEGER,
        opening BLOB NOT NULL,
        reel BLOB
    );
    CREATE INDEX recording_by_size ON recording (size);
    INSERT INTO recording (run, opening) SELECT id, x'' FROM run;
    CREATE TABLE ssh_key (
        fingerprint TEXT PRIMARY KEY,
        account INTEGER NOT NULL REFERENCES account ON DELETE CASCADE,
        memory TEXT NOT NULL
    );
    CREATE INDEX ssh_key_by_account ON ssh_key (account);
    """,
    """
    ALTER TABLE run ADD COLUMN game TEXT NOT NULL DEFAULT 'tower';
    ALTER TABLE score ADD COLUMN game TEXT NOT NULL DEFAULT 'tower';
    DROP INDEX score_by_rank;
    CREATE INDEX score_by_rank
        ON score (game, board, mode, difficulty, won DESC, rescued DESC, floor DESC, turn);
    """,
    """
    ALTER TABLE seat ADD COLUMN finished REAL;
    UPDATE seat SET finished =
        (SELECT coalesce(ended, 0) FROM run WHERE id = seat.run AND outcome != '');
    CREATE INDEX seat_by_finish ON seat (account, finished, run);
    DROP INDEX seat_by_account;
    CREATE TABLE career (
        account INTEGER PRIMARY KEY REFERENCES account ON DELETE CASCADE,
        runs INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        best_floor INTEGER NOT NULL,
        rescued INTEGER NOT NULL,
        kills INTEGER NOT NULL
    );
    INSERT INTO career
        SELECT account, count(*), sum(outcome = 'won'), max(iif(goal, 0, floor)), sum(rescued),
            sum(kills)
        FROM seat JOIN run ON run.id = seat.run
        WHERE outcome != '' AND NOT (gone OR practice) GROUP BY account;
    """,
    """
    ALTER TABLE seat ADD COLUMN rolled_back_to INTEGER;
    CREATE TABLE undone_step (
        run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
        step INTEGER NOT NULL,
        floor INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        input BLOB NOT NULL,
        frames BLOB NOT NULL
    );
    CREATE INDEX undone_step_by_run ON undone_step (run);
    """,
    """
    ALTER TABLE seat ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE stance RENAME TO single_stance;
    CREATE TABLE stance (
        account INTEGER NOT NULL REFERENCES account ON DELETE CASCADE,
        other INTEGER NOT NULL REFERENCES account ON DELETE CASCADE,
        stance TEXT NOT NULL,
        PRIMARY KEY (account, other, stance)
    );
    INSERT INTO stance SELECT * FROM single_stance;
    DROP TABLE single_stance;
    CREATE TABLE run_stance (
        run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
        other INTEGER NOT NULL REFERENCES account ON DELETE CASCADE,
        stance TEXT NOT NULL,
        PRIMARY KEY (run, other, stance)
    );
    """,
    """
    ALTER TABLE seat ADD COLUMN build TEXT NOT NULL DEFAULT '';
    """,
    """
    ALTER TABLE score ADD COLUMN overtime INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE score ADD COLUMN old_rules INTEGER NOT NULL DEFAULT 0;
    UPDATE score SET old_rules = 1 WHERE run IN (SELECT id FROM run WHERE rules < 3);
    DROP INDEX score_by_rank;
    CREATE INDEX score_by_rank ON score (
        game, board, mode, difficulty, overtime, old_rules, won DESC, rescued DESC, floor DESC, turn
    );
    CREATE TABLE win (
        account INTEGER NOT NULL REFERENCES account ON DELETE CASCADE,
        game TEXT NOT NULL,
        mode TEXT NOT NULL,
        difficulty TEXT NOT NULL,
        overtime INTEGER NOT NULL,
        PRIMARY KEY (account, game, mode, difficulty, overtime)
    ) WITHOUT ROWID;
    INSERT INTO win SELECT DISTINCT account, game, mode, difficulty, 0
        FROM seat JOIN run ON run.id = seat.run WHERE outcome = 'won' AND NOT (gone OR practice);
    """,
    """
    ALTER TABLE snapshot ADD COLUMN saved REAL NOT NULL DEFAULT 0;
    UPDATE snapshot SET saved = strftime('%s');
    CREATE INDEX open_run ON run (id) WHERE outcome = '';
    CREATE TABLE former_name (
        folded TEXT PRIMARY KEY,
        account INTEGER NOT NULL REFERENCES account ON DELETE CASCADE
    );
    CREATE TABLE abuse_report (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        made REAL NOT NULL,
        reporter INTEGER REFERENCES account ON DELETE SET NULL,
        subject INTEGER NOT NULL REFERENCES account ON DELETE CASCADE,
        line TEXT NOT NULL,
        chat TEXT NOT NULL,
        UNIQUE (reporter, subject, line, chat)
    );
    """,
)
"""Script `n` turns format `n` into format `n + 1`. Format 0 is an empty file."""

FORMAT = len(MIGRATIONS)
