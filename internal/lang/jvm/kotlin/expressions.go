package kotlin

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/kotlin/parser"
)

// statements returns the value of the last one.
func (r *reader) statements(all []parser.Node, expected facts.ExprID) facts.ExprID {
	if len(all) == 0 {
		return r.Builtin("Unit")
	}
	for _, n := range all[:len(all)-1] {
		r.value(n)
	}
	return r.expecting(all[len(all)-1], expected)
}

func (r *reader) value(n parser.Node) facts.ExprID { return r.expecting(n, 0) }

// expecting reads any node. A lambda takes its receiver and the types of its parameters from the expected value.
func (r *reader) expecting(n parser.Node, expected facts.ExprID) facts.ExprID {
	switch n := n.(type) {
	case *parser.Name, *parser.Member:
		return r.narrowed(n, r.access(n, facts.UseValue))
	case *parser.Call:
		return r.callExpression(n)
	case *parser.Literal:
		if n.Type == "Nothing" {
			return r.Nothing()
		}
		return r.builtin(n.Type)
	case *parser.String:
		return r.template(n)
	case *parser.Self:
		if n.Text == "super" {
			return r.super(n)
		}
		return r.narrowed(n, r.self(n.Label))
	case *parser.Operation:
		return r.operation(n, expected)
	case *parser.TypeOperation:
		return r.typeOperation(n, n.Of)
	case *parser.Index:
		return r.index(n, "get")
	case *parser.Applied:
		return r.applied(r.access(n.Of, facts.UseQualifier), n.Arguments)
	case *parser.Reference:
		return r.reference(n)
	case *parser.Lambda:
		return r.lambda(n, expected, "")
	case *parser.Annotated:
		r.annotations(n.Annotations)
		return r.expecting(n.Of, expected)
	case *parser.Block:
		defer r.leave(r.enter(0))
		return r.statements(n.Statements, expected)
	case *parser.If:
		return r.conditional(n, expected)
	case *parser.When:
		return r.when(n, expected)
	case *parser.Try:
		return r.try(n, expected)
	case *parser.Loop:
		r.loop(n)
	case *parser.Jump:
		r.jump(n)
		return r.Nothing()
	case *parser.Class:
		return r.classDeclaration(n)
	case *parser.Function:
		if n.Name.Text == "" {
			return r.anonymousFunction(n)
		}
		r.function(n)
	case *parser.Property:
		r.property(n)
	case *parser.TypeAlias:
		r.typeAlias(n)
	}
	return 0
}

// access reads a variable, a property or whatever else may be assigned to or stand before a dot.
func (r *reader) access(n parser.Node, use facts.Use) facts.ExprID {
	switch n := n.(type) {
	case *parser.Name:
		x := r.NameAs(n.Text, facts.WantProperty)
		if !r.IsLocal(n.Text) {
			r.name(x)
		}
		return r.Use(x, r.line(*n), use)
	case *parser.Member:
		of, line := r.qualifier(n.Of), r.line(n.Name)
		switch n.Name.Text {
		case "javaClass":
			return r.ClassLiteral(of)
		case "declaredMethods", "methods", "members", "memberFunctions", "declaredMemberFunctions", "declaredFunctions", "functions":
			if isClassObject(n.Of) {
				r.ListsMembers(n.Name.Text, of, line)
			}
		}
		return r.Use(r.member(of, n.Name.Text, facts.WantProperty), line, use)
	}
	return r.value(n)
}

// isClassObject reports whether n is spelled as the class object of something: X::class, x.javaClass, clazz.
func isClassObject(n parser.Node) bool {
	var name string
	switch n := n.(type) {
	case *parser.Reference:
		name = n.Name.Text
	case *parser.Member:
		name = n.Name.Text
	case *parser.Name:
		name = n.Text
	}
	name = strings.ToLower(name)
	return strings.HasSuffix(name, "class") || name == "java" || name == "clazz" || name == "klass" || name == "cls" || name == "type"
}

func (r *reader) qualifier(n parser.Node) facts.ExprID {
	switch n.(type) {
	case *parser.Name, *parser.Member:
		return r.narrowed(n, r.access(n, facts.UseQualifier))
	}
	return r.value(n)
}

func (r *reader) reference(n *parser.Reference) facts.ExprID {
	line := r.line(n.Name)
	switch {
	case n.Of == nil:
		return r.referenceTo(r.bareCallee(n.Name.Text), line)
	case n.Name.Text == "class":
		return r.Builtin("KClass", r.Of(facts.OpInstance, r.value(n.Of)))
	}
	of := r.qualifier(n.Of)
	if isTypeName(n.Of) {
		// Type::name finds the members and extensions of its instances, and those of an object.
		of = r.Of(facts.OpInstance, of)
	}
	return r.referenceTo(r.member(of, n.Name.Text, facts.WantCallable), line)
}

// referenceTo leaves the value open, since a reference to a property is not what the property holds.
func (r *reader) referenceTo(x facts.ExprID, line int) facts.ExprID {
	return r.Union(r.Use(x, line, facts.UseValue), r.Builtin("KProperty"), 0)
}

func (r *reader) template(n *parser.String) facts.ExprID {
	if len(n.Values) == 0 {
		r.Literal(n.Texts[0], r.LineAt(n.Start))
		return r.Given(r.Builtin("String"), r.Text(n.Texts[0]))
	}
	var parts []facts.ExprID
	for i, text := range n.Texts {
		if parts = append(parts, r.Text(text)); i < len(n.Values) {
			parts = append(parts, r.value(n.Values[i]))
		}
	}
	return r.Given(r.Builtin("String"), r.Join(parts...))
}

// typeOperation reads a test or a cast, either of which narrows its subject.
func (r *reader) typeOperation(n *parser.TypeOperation, subject parser.Node) facts.ExprID {
	r.value(n.Of)
	instance := r.instance(n.Type)
	r.narrow(subject, instance)
	if strings.HasPrefix(n.Operator, "as") {
		return instance
	}
	return r.builtin("Boolean")
}

// narrowsBeyond reports whether a condition can narrow a type for the code after the branch that it guards.
func narrowsBeyond(n parser.Node) bool {
	switch n := n.(type) {
	case *parser.TypeOperation:
		return n.Operator != "is"
	case *parser.Operation:
		return n.Operator.Text != "&&" || narrowsBeyond(n.Right) || narrowsBeyond(n.Left)
	}
	return false
}

func (r *reader) conditional(n *parser.If, expected facts.ExprID) facts.ExprID {
	var then facts.ExprID
	if _, elseLeaves := n.Else.(*parser.Jump); elseLeaves || narrowsBeyond(n.Condition) {
		r.value(n.Condition)
		then = r.expecting(n.Then, expected)
	} else {
		m := r.enter(0)
		r.value(n.Condition)
		then = r.expecting(n.Then, expected)
		r.leave(m)
	}
	if n.Else == nil {
		return r.Builtin("Unit")
	}
	return r.Union(then, r.expecting(n.Else, expected))
}

func (r *reader) when(n *parser.When, expected facts.ExprID) facts.ExprID {
	defer r.leave(r.enter(0))
	subject, value := n.Subject, r.value(n.Subject)
	if n.Variable != nil {
		subject, value = &n.Variable.Name, r.bind(n.Variable, value)
	}
	var results []facts.ExprID
	for _, entry := range n.Entries {
		// What a negated test shows holds in the entries after it.
		lasts := len(entry.Conditions) == 1 && narrowsBeyond(entry.Conditions[0])
		var m mark
		if !lasts {
			m = r.enter(0)
		}
		for _, condition := range entry.Conditions {
			r.whenCondition(condition, subject, value)
		}
		r.value(entry.Guard)
		results = append(results, r.expecting(entry.Body, expected))
		if !lasts {
			r.leave(m)
		}
	}
	return r.Union(results...)
}

func (r *reader) whenCondition(condition, subject parser.Node, value facts.ExprID) {
	if test, ok := condition.(*parser.TypeOperation); ok && test.Of == nil {
		r.typeOperation(test, subject)
	} else if test, ok := condition.(*parser.Operation); ok && test.Left == nil {
		r.operator(r.value(test.Right), "contains", test.Operator, value)
	} else {
		r.value(condition)
	}
}

func (r *reader) try(n *parser.Try, expected facts.ExprID) facts.ExprID {
	results := []facts.ExprID{r.expecting(n.Body, expected)}
	for _, catch := range n.Catches {
		m := r.enter(0)
		for _, exception := range catch.Parameters {
			r.bind(exception, 0)
		}
		results = append(results, r.statements(catch.Statements, expected))
		r.leave(m)
	}
	r.value(n.Finally)
	return r.Union(results...)
}

// jump adds the value of return@label to the results of that lambda.
func (r *reader) jump(n *parser.Jump) {
	value := r.value(n.Value)
	if n.Value == nil {
		return
	}
	if n.Label == "" {
		if r.Decl(r.Current()).Kind.IsFunction() {
			r.Give(r.Current(), value)
		}
		return
	}
	for l := r.lambdas; l != nil; l = l.outer {
		if l.label == n.Label {
			l.returned = append(l.returned, value)
			return
		}
	}
}

func (r *reader) loop(n *parser.Loop) {
	defer r.leave(r.enter(0))
	if block, ok := n.Body.(*parser.Block); ok && n.BodyFirst {
		// The condition sees the body's variables.
		r.statements(block.Statements, 0)
		r.value(n.Head)
		return
	}
	if head := r.value(n.Head); n.Variable != nil {
		r.bind(n.Variable, r.Of(facts.OpIter, head))
	}
	r.value(n.Body)
}
