package framework

import "github.com/zeroproof/zeroproof/internal/lazy"

var asker = lazy.Compile(`(?i)((by|for|of)_?user|(get|find)_?visible)\w*\(|\buser_?id: *(\w+\.)*user\.id\b|` +
	`return (self\.)?request\.user\b`)

// WorksForAsker reports whether a line fetches things by the user who asks, which needs no further permission:
//
//	listPotsByUser(userId)
//	listPots({ userId: user.id })
func WorksForAsker(code string) bool {
	return asker.MatchString(code)
}
