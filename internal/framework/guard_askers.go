package framework

import "github.com/zeroproof/zeroproof/internal/lazy"

var (
	asker = lazy.Compile(`(?im)((by|for|of)_?user|(get|find)_?visible)\w*\(|\buser_?id: *(\w+\.)*user\.id\b|` +
		`return (self\.)?request\.user\b|filter\(\w+=(self\.)?request\.user\b|^\s*current_user\.\w+`)
	rights = lazy.Compile(`(?i)\w*(permitted|permission|accessible|polic(y|ies)|authori[sz])\w*\(`)
)

// WorksForAsker reports whether a line fetches things by the user who asks, which needs no further permission:
//
//	listPotsByUser(userId)
//	listPots({ userId: user.id })
func WorksForAsker(code string) bool { return asker.MatchString(code) }

// CallsAboutRights lists the calls in some code whose names are about who may do what, though they may be no checks themselves.
func CallsAboutRights(code string) []string { return rights().FindAllString(code, -1) }
