package schema

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/lexer"
)

// Loss is a table or a column that the database had, and that a migration drops or renames.
type Loss struct {
	Step
	// Path is the migration's.
	Path string
	// Returns says that an empty one of the same name is made afterwards, and IsReplaced that another is given its name.
	Returns, IsReplaced bool
	// isMoved says that a column of this name comes to another table.
	isMoved bool
}

// Name is "table" or "table.column".
func (s Step) Name() string { return strings.Trim(s.Table+"."+s.Column, ".") }

// place identifies a table, or one of its columns.
type place struct{ app, table, column string }

func (s Step) place() place { return place{s.App, strings.ToLower(s.Table), strings.ToLower(s.Column)} }

func (s Step) destination() place {
	to := s.place()
	if s.Column == "" {
		to.table = strings.ToLower(s.To)
	} else {
		to.column = strings.ToLower(s.To)
	}
	return to
}

func (p place) wholeTable() place { return place{p.app, p.table, ""} }

// ledger follows the steps of a change in order.
type ledger struct {
	losses []*Loss
	// fresh holds what the change has made itself, and lost what it has taken away so far.
	fresh map[place]bool
	lost  map[place]*Loss
}

var temporary = lazy.Compile(`^#|^_*te?mp_|_te?mp$|^_alembic_tmp`)

// Losses returns what these migrations destroy, when they run in order. What they make themselves, or rebuild, is no loss.
func Losses(migrations []*Migration) (losses []Loss) {
	l := &ledger{fresh: map[place]bool{}, lost: map[place]*Loss{}}
	arrived := map[string]bool{}
	for _, m := range migrations {
		for _, step := range m.Steps {
			l.apply(step, m.Path)
			if step.Action == AddColumn {
				arrived[fold(step.Column)] = true
			}
			for _, t := range step.definition {
				arrived[fold(t.Text)] = true
			}
		}
	}
	for _, loss := range l.losses {
		goesWithTable := loss.Column != "" && l.lost[loss.place().wholeTable()] != nil && l.lost[loss.place().wholeTable()].Action == Drop
		if l.lost[loss.place()] == loss && !goesWithTable {
			loss.isMoved = arrived[fold(loss.Column)]
			losses = append(losses, *loss)
		}
	}
	return losses
}

func (l *ledger) apply(step Step, file string) {
	at := step.place()
	isFresh := l.fresh[at] || l.fresh[at.wholeTable()] || temporary.MatchString(at.table)
	switch earlier := l.lost[at]; {
	case step.Action == Fill:
		if earlier != nil && earlier.Returns {
			delete(l.lost, at)
		}
	case step.Action == CreateTable || step.Action == AddColumn:
		l.make(at)
	case step.Action == Rename && (step.To == "" || step.destination() == at):
	case isFresh && step.Action == Rename:
		l.replace(step.destination())
		delete(l.fresh, at)
	case isFresh, earlier != nil && !earlier.Returns:
	default:
		loss := &Loss{Step: step, Path: file}
		l.lost[at], l.losses = loss, append(l.losses, loss)
		if displaced := l.lost[step.destination()]; step.Action == Rename && displaced != nil {
			displaced.IsReplaced = true
		}
	}
}

func (l *ledger) make(at place) {
	switch earlier := l.lost[at]; {
	case earlier == nil:
		l.fresh[at] = true
	case earlier.Action == Rename: // The old one was only set aside.
		l.fresh[earlier.destination()] = true
		delete(l.lost, at)
	default:
		earlier.Returns = true
	}
}

// replace puts a copy in the place of its original.
func (l *ledger) replace(at place) {
	l.make(at)
	delete(l.lost, at)
}

// defines reports whether a new table has a column.
func (s Step) defines(column string) bool {
	wanted := fold(column)
	return slices.ContainsFunc(s.definition, func(t lexer.Token) bool { return t.Kind != lexer.Sign && fold(t.Text) == wanted })
}

// Standing is what migrations say of a table or a column.
type Standing uint8

// The standings.
const (
	Unmentioned Standing = iota
	Present
	Gone
)

// StandingOf returns the last word of these migrations on a column or, if that is empty, on its table.
func StandingOf(migrations []*Migration, table, column string) (standing Standing) {
	for _, m := range migrations {
		for _, s := range m.Steps {
			switch isOwn := table == "" || NamesTable(s.Table, table); {
			case column == "" && s.Column == "" && NamesTable(s.To, table):
				standing = Present
			case !isOwn:
			case s.Action == CreateTable && (column == "" || s.defines(column)):
				standing = Present
			case s.Action == AddColumn && fold(s.Column) == fold(column), s.Column != "" && s.To != "" && fold(s.To) == fold(column):
				standing = Present
			case (s.Action == Drop || s.Action == Rename) && fold(s.Column) == fold(column):
				standing = Gone
			}
		}
	}
	return standing
}

// Mentions reports whether a name stands in a migration's file, in any spelling.
func (m *Migration) Mentions(name string) bool {
	wanted := fold(name)
	for word := range strings.FieldsFuncSeq(m.text, isSeparator) {
		if len(word) >= len(wanted) && fold(word) == wanted {
			return true
		}
	}
	return false
}

func isSeparator(r rune) bool {
	return r != '_' && r < 0x80 && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
}
