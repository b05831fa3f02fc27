package graph

import (
	"github.com/zeroproof/zeroproof/internal/framework/template"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/graph/link"
)

// templating is what the rooms link and check know of templates.
type templating interface {
	Templates() []int32
	Template(file int32) *template.Template

	TemplateMentions() map[int32][]link.TemplateMention
	ActionMention(action Symbol, name string) (m link.TemplateMention, needsIt bool)
	CheckTemplate(m link.TemplateMention) Reference
	TemplatesIn(file int32, lines check.Lines) []Reference
	TemplatesOf(name string) []Reference
	MayBeLibraryTemplate(name, user string) bool

	TemplatesUsing(word string) []Use
	TemplateNamesIn(file int32, lines check.Lines) []Reference
	TemplateNamesOf(text string) []Reference
	TemplateWordsIn(file int32) []link.TemplateWord
	WordsFor(text string, dialect template.Dialect) []link.TemplateWord

	Suppliers(text string, dialect template.Dialect) []Symbol
	IsSeenByTemplates(s Symbol) bool
	IsHelper(s Symbol) bool
	TypesWith(member Symbol) []string
	MayInherit(member Symbol) bool
	MayReachTemplate(s Symbol) bool
}
