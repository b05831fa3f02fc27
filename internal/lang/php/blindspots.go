package php

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

func isOpenMember(s lang.Subject) bool {
	return s.Owner() != nil && !s.Decl().Flags.Has(facts.Private)
}

// accessedProperty returns title for getTitle, and "" for what is no accessor.
func accessedProperty(s lang.Subject) string {
	for _, verb := range []string{"get", "set", "is", "has"} {
		if rest, found := strings.CutPrefix(s.Name(), verb); found && rest != "" && isOpenMember(s) {
			return strings.ToLower(rest[:1]) + rest[1:]
		}
	}
	return ""
}

func isMigration(file string) bool {
	return lang.InFolder(strings.ToLower(file), "migrations", "migrate", "seeds", "seeders")
}

func usesContainer(s lang.Subject) bool {
	return s.FamilyImports(`Illuminate\`) || s.FamilyImports(`Symfony\Component\DependencyInjection`) ||
		s.FamilyImports(`Symfony\Bundle`) || s.FamilyImports(`Psr\Container`) || s.FamilyImports(`DI\`)
}

var (
	inertMarks        = lang.WordSet("Override Deprecated ReturnTypeWillChange SuppressWarnings Pure NoDiscard AllowDynamicProperties")
	migrationSteps    = lang.WordSet("up down change run safeUp safeDown __construct")
	conventionalNames = lang.WordSet(`handle terminate failed boot register render report rules authorize compose subscribe middleware via up down
		creating created updating updated saving saved deleting deleted restored`)
)

var weighHook = lang.ByHookName(`handle boot booted register render report rules authorize messages attributes
	casts toArray toMail toDatabase via broadcastOn build
	envelope content definition configure execute schedule commands map jsonSerialize getIterator count offset* current key next rewind valid
	getRouteKeyName getSubscribedEvents buildForm configureOptions getFunctions getFilters scope* setUp tearDown`)

var blindSpots = []lang.BlindSpot{
	{
		ID: "magic-method", Note: "PHP calls a magic method for an operator, a conversion or a missing member", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool {
			return s.Owner() != nil && strings.HasPrefix(s.Name(), "__") && s.Name() != constructorName
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "attribute", Note: "it has an attribute or annotation by which a framework may find it", Wakes: lang.WithAnything, Values: true,
		Fires: func(s lang.Subject) bool {
			return slices.ContainsFunc(s.Marks(), func(mark string) bool { return !inertMarks()[mark] })
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "migration", Note: "a runner finds migrations and seeders in their folder, and calls this method", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			return isMigration(s.Path()) && (s.Decl().Kind.IsType() || migrationSteps()[s.Name()])
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "outside-base", Note: "its class builds on an outside one, which may find the class and call it", Wakes: lang.WithAnything, Values: true,
		Fires: func(s lang.Subject) bool {
			return (isOpenMember(s) || s.Decl().Kind.IsType()) && len(s.OutsideBases()) > 0
		},
		Weigh: weighHook,
	},
	{
		ID: "convention", Note: "the framework finds controllers, policies, listeners and jobs by their names", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			if !isOpenMember(s) || !usesContainer(s) {
				return false
			}
			class := s.Owner().Name()
			return conventionalNames()[s.Name()] || strings.HasSuffix(class, "Controller") || strings.HasSuffix(class, "Policy")
		},
	},
	{
		ID: "autowiring", Note: "a service container constructs classes by their type", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool { return s.Name() == constructorName && isOpenMember(s) && usesContainer(s) },
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "accessor", Note: "templates, forms and serializers reach get, set and is methods by a property's name", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool {
			return accessedProperty(s) != "" && (s.FamilyImports(`Twig`) || s.FamilyImports(`Doctrine\ORM`) || s.FamilyImports(`Symfony\Bundle`))
		},
	},
}

// analyserFiles list classes to report on them, and run none.
var analyserFiles = lang.Paths{Names: []string{"phpstan*", "psalm*", "*baseline*"}}

var textRules = []lang.TextRule{
	{
		ID: "template", What: "a template", Spelling: accessedProperty,
		Matches: func(file string) bool {
			return slices.Contains([]string{".twig", ".tpl", ".latte", ".mustache"}, path.Ext(file))
		},
		Reaches: func(s lang.Subject, _ string) bool { return !s.Decl().Flags.Has(facts.Private) },
	},
	{
		ID: "configuration", What: "configuration", HandsClasses: true,
		Matches: func(file string) bool {
			isSettings := lang.HasExtension(file, ".yaml", ".yml", ".xml", ".neon") && !strings.HasPrefix(file, ".")
			return path.Base(file) == "composer.json" || isSettings && !analyserFiles.Match(file)
		},
		Reaches: func(s lang.Subject, line string) bool {
			return !s.Decl().Flags.Has(facts.Private) && (strings.Contains(line, `\`) || strings.Contains(line, "method") || strings.Contains(line, "["))
		},
	},
	{
		ID: "other-extension", What: "PHP under another extension", Code: true,
		Matches: func(file string) bool {
			return slices.Contains([]string{".inc", ".module", ".install", ".theme", ".phpt"}, path.Ext(file))
		},
	},
}
