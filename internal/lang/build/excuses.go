package build

import "github.com/zeroproof/zeroproof/internal/facts"

// Excuse gives an excuse to every site that is recorded from now until end is called.
func (b *Builder) Excuse(excuse facts.Excuse) (end func()) {
	first := len(b.sites)
	return func() {
		for i := first; i < len(b.sites); i++ {
			b.sites[i].Excuse = max(b.sites[i].Excuse, excuse)
		}
	}
}

// ExcuseLines gives an excuse to the sites that have been recorded on some lines.
func (b *Builder) ExcuseLines(lines map[int]bool, excuse facts.Excuse) {
	for i := 0; len(lines) > 0 && i < len(b.sites); i++ {
		if site := &b.sites[i]; lines[int(site.Line)] {
			site.Excuse = max(site.Excuse, excuse)
		}
	}
}
