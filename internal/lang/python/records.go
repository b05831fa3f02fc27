package python

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var (
	// recordQueries end a Django query with one record, and narrowingQueries leave it a query for records of the same model.
	recordQueries    = lang.WordSet("create earliest first get last latest")
	narrowingQueries = lang.WordSet(`all annotate defer distinct exclude filter only order_by prefetch_related select_for_update
		select_related using`)
)

// record gives the value of a call of Django's that stands for one record of a model which it names, or 0.
func (w *walker) record(call syntax.Node, name string) facts.ExprID {
	var model syntax.Node
	switch {
	case name == "ForeignKey" || name == "OneToOneField" || name == "get_object_or_404":
		if strings.HasPrefix(w.origin(call), "django.") {
			model = queriedModel(argument(call, 0, "to"), true)
		}
	case recordQueries()[name] && call.FirstChild().Kind() == "attribute":
		model = queriedModel(call.FirstChild().FirstChild(), false)
	}
	// A library's model is left unknown, since a proxy of ours may stand for it.
	if model.Kind() != "identifier" || !isClassName(model.Text()) || strings.HasPrefix(w.origin(model), "django.") {
		return 0
	}
	return w.Of(facts.OpInstance, w.path(model))
}

// queriedModel finds Order in Order.objects.filter(...). With mayBeBare, a model stands for all its records.
func queriedModel(query syntax.Node, mayBeBare bool) syntax.Node {
	for query.Kind() == "call" && narrowingQueries()[lastName(query)] {
		query = query.FirstChild().FirstChild()
	}
	switch {
	case query.Kind() == "attribute" && lastName(query) == "objects":
		return query.FirstChild()
	case mayBeBare:
		return query
	}
	return syntax.Node{}
}
