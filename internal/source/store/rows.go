package store

import (
	"context"
	"database/sql"
	"strconv"
)

// Row is what is cached under one key: a small head that is loaded in bulk, and a body that is loaded on demand.
type Row struct {
	Key        string
	Head, Body []byte
}

// listedIDs selects the rows of a keyList. Going by id reads a table in the order of its pages.
const listedIDs = "id IN (SELECT id FROM heads WHERE key IN (SELECT value FROM json_each(?)))"

// Heads calls found with the position and the head of each key that is cached. The bytes are valid only during the call.
func (s *Store) Heads(ctx context.Context, keys []string, found func(i int, head []byte)) {
	s.readAll(ctx, "SELECT key, data FROM heads WHERE "+listedIDs, keys, found)
}

// Bodies is Heads for bodies. It locks the file once, where Body would for each.
func (s *Store) Bodies(ctx context.Context, keys []string, found func(i int, body []byte)) {
	s.readAll(ctx, "SELECT key, bodies.data FROM heads JOIN bodies USING (id) WHERE "+listedIDs, keys, found)
}

func (s *Store) readAll(ctx context.Context, query string, keys []string, found func(i int, data []byte)) {
	if len(keys) == 0 {
		return
	}
	positions := make(map[int64]int, len(keys))
	for i, key := range keys {
		positions[rowKey(key)] = i
	}
	s.use(ctx, func() error {
		rows, err := s.db.QueryContext(context.WithoutCancel(ctx), query, keyList(keys))
		if err != nil {
			return err
		}
		defer rows.Close()
		var key sql.NullInt64
		var sealed sql.RawBytes
		for rows.Next() {
			if rows.Scan(&key, &sealed) != nil {
				continue
			}
			i := positions[key.Int64]
			if data, whole := s.unseal(keys[i], sealed); whole {
				found(i, data)
			}
		}
		return rows.Err()
	})
}

func keyList(keys []string) string {
	list := append(make([]byte, 0, 20*len(keys)+2), '[')
	for i, key := range keys {
		if i > 0 {
			list = append(list, ',')
		}
		list = strconv.AppendInt(list, rowKey(key), 10)
	}
	return string(append(list, ']'))
}

// Body returns the body cached under key.
func (s *Store) Body(key string) ([]byte, bool) {
	ctx := context.Background()
	return s.readSealed(ctx, key, func() *sql.Row { return s.readBody.QueryRowContext(ctx, rowKey(key)) })
}

// Put stores all of the rows or none, and says which. After a failure it no longer tries.
func (s *Store) Put(ctx context.Context, rows []Row) bool {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		putHead, err := tx.PrepareContext(ctx, `INSERT INTO heads (key, size, data) VALUES (?, ?, ?)
			ON CONFLICT (key) DO UPDATE SET size = excluded.size, data = excluded.data RETURNING id`)
		if err != nil {
			return err
		}
		putBody, err := tx.PrepareContext(ctx, "INSERT OR REPLACE INTO bodies (id, data) VALUES (?, ?)")
		if err != nil {
			return err
		}
		var newest int64
		if err := tx.QueryRowContext(ctx, "SELECT coalesce(max(id), 0) FROM heads").Scan(&newest); err != nil {
			return err
		}
		rewritten := false
		for _, row := range rows {
			var id int64
			size := rowOverhead + len(row.Head) + len(row.Body)
			if err := putHead.QueryRowContext(ctx, rowKey(row.Key), size, s.seal(row.Key, row.Head)).Scan(&id); err != nil {
				return err
			}
			if _, err := putBody.ExecContext(ctx, id, s.seal(row.Key, row.Body)); err != nil {
				return err
			}
			rewritten = rewritten || id <= newest
		}
		if rewritten {
			return s.checkIntegrity(ctx, tx)
		}
		return nil
	})
}

// checkIntegrity runs once, when a row that was missed turns out to be there. Either another process has just
// written it, or damage that SQLite does not notice hides it and would have it parsed on every run.
func (s *Store) checkIntegrity(ctx context.Context, tx *sql.Tx) error {
	if s.checked {
		return nil
	}
	s.checked = true
	var finding string
	if err := tx.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&finding); err != nil || finding == "ok" {
		return err
	}
	return errDamaged
}

// write runs a transaction to its end: they are short, and the driver watches a context with a goroutine per statement.
func (s *Store) write(ctx context.Context, statements func(context.Context, *sql.Tx) error) bool {
	steady := context.WithoutCancel(ctx)
	return s.Problem() == nil && s.use(ctx, func() error {
		return s.transact(steady, func(tx *sql.Tx) error { return statements(steady, tx) })
	})
}

const (
	rowOverhead = 64
	// minimumSpare is the least room for rows that are not in use.
	minimumSpare = 2 << 20
)

// Trim bounds the cache. Rows that are not in use may take as much room as those that are; past that, the
// oldest go until half of that room is free. SQLite reuses their pages.
func (s *Store) Trim(ctx context.Context, inUse []string) {
	s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		const used = "key IN (SELECT value FROM json_each(?1))"
		keys := keyList(inUse)
		var live, all float64
		err := tx.QueryRowContext(ctx, "SELECT total(size) FILTER (WHERE "+used+"), total(size) FROM heads", keys).Scan(&live, &all)
		spare := max(live, minimumSpare)
		if err != nil || all-live <= spare {
			return err
		}
		_, err = tx.ExecContext(ctx, `DELETE FROM heads WHERE id IN (SELECT id FROM (
			SELECT id, total(size) OVER (ORDER BY id DESC) AS newer FROM heads WHERE NOT `+used+`) WHERE newer > ?2)`, keys, spare/2)
		if err == nil {
			_, err = tx.ExecContext(ctx, "DELETE FROM bodies WHERE id NOT IN (SELECT id FROM heads)")
		}
		return err
	})
}

// maxSnapshots bounds what deleted work trees leave behind.
const maxSnapshots = 16

// Snapshot returns what was last saved under a name.
func (s *Store) Snapshot(ctx context.Context, name string) ([]byte, bool) {
	return s.readSealed(ctx, name, func() *sql.Row {
		return s.db.QueryRowContext(ctx, "SELECT data FROM snapshots WHERE key = ?", rowKey(name))
	})
}

// SaveSnapshot stores data under a name, without a write if it is there already.
func (s *Store) SaveSnapshot(ctx context.Context, name string, data []byte) {
	sum, saved := int64(s.checksum(name, data)>>1), false
	s.use(ctx, func() error {
		return s.db.QueryRowContext(ctx, "SELECT count(*) > 0 FROM snapshots WHERE key = ? AND sum = ?", rowKey(name), sum).Scan(&saved)
	})
	if saved {
		return
	}
	s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "INSERT OR REPLACE INTO snapshots (key, sum, data) VALUES (?, ?, ?)", rowKey(name), sum, s.seal(name, data))
		if err == nil {
			_, err = tx.ExecContext(ctx, "DELETE FROM snapshots WHERE id NOT IN (SELECT id FROM snapshots ORDER BY id DESC LIMIT ?)", maxSnapshots)
		}
		return err
	})
}
