// Package framework holds one table for each web framework: the calls and annotations that declare routes, put them
// under prefixes, and request them. The tables are data. graph/link matches them once names have been resolved.
package framework

// Framework is all that is known of one framework.
type Framework struct {
	Name string
	// Docs is the reference that the table follows.
	Docs string
	// Imports switch it on: some file must import a specifier that starts with one of them. With none, it is always on.
	Imports []string

	Routers   []Router
	Prefixes  []Prefix
	Mounts    []Mount
	Routes    []Route
	Resources []Resource
	Requests  []Request
	Reversers []Reverser

	// Rooted says that routes which nothing mounts are served as they are written.
	Rooted bool
	// Concatenates says that a prefix and a path are joined as they stand, with no slash put between them.
	Concatenates bool
	// NeedsImport says that a test can reach a handler only if it imports the code that registers it.
	NeedsImport bool
	// MarksFunctions says that its marks stand on plain functions, which a Mount may take as its Child.
	MarksFunctions bool
	// Modules is set if a mount can name a module in place of a router.
	Modules Modules
	// Facades are the classes at which the calls of Static rows start.
	Facades Names
	// RouteFiles is the extension of the files that a mount can name, or include, in place of a router.
	RouteFiles string
	// ActionSeparator stands between a class and a method where a string names a handler.
	ActionSeparator string
	// HelperSuffixes follow the name of a route in that of a function which makes its path: pots_path.
	HelperSuffixes Names
	// Formats are the endings that a request may add to the path of any route.
	Formats Names
	// NameSeparator stands between a namespace and a route's name.
	NameSeparator string
	// PlainViews are the bases of a handler class that answer no method themselves. Such a class has a method for each verb.
	PlainViews Names
	// Classes is about routes that marks declare on methods.
	Classes Classes
	// Order, Convention and Listing are for the frameworks that try routes in turn, make paths of names, or list routes outside code.
	Order      Order
	Convention Convention
	Listing    Listing
	// Naming is set if code can make a path from the name of a route, and Dispatch if a route can name its handler in data.
	Naming   *RouteNaming
	Dispatch *Dispatch
	// ChainedPrefix is a prefix that a route or a resource has from its own chain: Route::prefix('admin')->get(...).
	ChainedPrefix Arg
}

// Order says which of several routes that fit a request gets it. By default that is the most specific.
type Order struct {
	// TakesFirst says that it is the one that was registered first.
	TakesFirst bool
	// Constraints are the calls in a chain, and the options, by which a route may refuse a path that fits it.
	// GlobalConstraints are calls that do so for all routes.
	Constraints, GlobalConstraints Names
	// NextParameter is the position of the parameter by which a handler can pass a request on to the later routes.
	NextParameter int
}

// Convention serves the public methods of controllers at paths that are made of their names.
type Convention struct {
	Mappers []Mapper
	// Bases are the framework's classes that a controller inherits. NoAction are the marks and the names of methods that are not served.
	Bases, NoAction Names
	// Area is an argument of a mark on the class. Name and Methods are those of marks on the method.
	Area, Name, Methods Arg
	// Paths lists the paths at which a pattern serves an action.
	Paths func(pattern string, action ActionName) []string
}

// Mapper is a call that gives a Convention a pattern: "{controller}/{action}".
type Mapper struct {
	Call
	Pattern Arg
	Default string
}

// ActionName is what a Convention makes a path of.
type ActionName struct{ Area, Class, Method string }

// Listing reads routes from files that are not code.
type Listing struct {
	IsList func(path string) bool
	Read   func(text []byte) ([]ListedRoute, error)
}

// ListedRoute is one route of a Listing. It is handled by the method Action of Class. An empty one of its Methods is any.
type ListedRoute struct {
	Name, Path, Class, Action string
	Methods                   []string
	Line                      int
}

// Classes says how a class serves the routes that are marked on its methods.
type Classes struct {
	// Helpers mark the methods that run before any of its handlers. Clients mark a class that describes another server's routes.
	Helpers, Clients Names
	// Absolute are the starts of a path that does not take the class's prefix.
	Absolute Names
	// NeedPrefix says that a class with no Router mark gets its prefix in a way that is not known.
	// If the framework is Rooted, that holds only for the routes that give no path.
	NeedPrefix bool
	// Expand replaces the tokens in a whole path: "api/[controller]".
	Expand func(path, class, method string) string
}

// Modules says where a module keeps its routes.
type Modules struct {
	// Routes and Namespace are variables of the module. RootSetting is the variable, anywhere, that names the outermost module.
	Routes, Namespace, RootSetting string
}

// Names is a list of names with spaces between them. One with {get}, {Get} or {GET} in it stands for a name for each
// HTTP method, in that spelling, and gives its row that method: "{Get}Mapping".
type Names string

// Call selects calls or annotations by their last name.
type Call struct {
	Form  Form
	Names Names
}

// Form is the way in which a framework's name is used.
type Form uint8

const (
	// Function is a call of the framework's own function or class, or of a class that inherits it: Blueprint(...).
	Function Form = iota
	// Method is a call on a value: app.get(...).
	Method
	// Mark is a decorator, annotation or attribute. It may be a router's method: @app.get(...).
	Mark
	// Implicit is a call whose receiver is not written, but given by the block around it: get("/") { } in route("/pots") { }.
	Implicit
	// Static is a call in a chain that starts at one of the Facades: Route::get(...). The group or the file around it holds it.
	Static
)

// Arg finds an argument. The zero Arg finds none.
type Arg struct {
	// At is its position, counted from 1, or Last.
	At int
	// Keys are the keywords that it may have instead.
	Keys Names
	// Field picks one field, if the argument is a literal with fields: {prefix: "/x"}. Any other argument is taken whole.
	Field Names
	// Of makes it an argument of another call in the same chain, or of another mark on the same declaration:
	// "Methods" in HandleFunc(...).Methods("GET"). Where a method is wanted, that call's name may give it: get().uri("/").
	Of Names
	// Inside picks the first argument of the call that the argument is, or starts with: "/pots" in route(GET("/pots"), list).
	// Where a method is wanted, that call's name gives it.
	Inside Names
	// Repeats says that the arguments after it are more of the same: Methods("GET", "PUT").
	Repeats bool
}

// Last is the position of the last argument that has no keyword.
const Last = -1

// Router makes something that holds routes. As a Method, it stands under its receiver: r.Group("/v1").
// As a Mark, it makes a router of a class, for the marks on its methods.
type Router struct {
	Call
	Prefix, Namespace Arg
	// Root says that it is an application, which is served as it is unless something mounts it.
	Root bool
}

// Prefix sets the prefix of its receiver or, if it is Global, one that stands before every route of the framework.
type Prefix struct {
	Call
	Prefix Arg
	Global bool
}

// Mount puts routers under a prefix, in its receiver. With no receiver, its own result holds them.
type Mount struct {
	Call
	Prefix Arg
	// DefaultPrefix applies if Prefix is not given.
	DefaultPrefix string
	// Child is a router or a list of routes. It may be a function, whose parameter is then the router.
	Child Arg
	// Via is a call that Child must be, and whose first argument is the real child: include(...).
	Via Names
	// Namespace is an argument of Via, if there is one.
	Namespace Arg
	// Replaces says that the prefix, if it is given, takes the place of the child's own.
	Replaces bool
	Regex    bool
}

// Route declares a route, in its receiver. With no receiver, its own result is the route, or its class holds it.
type Route struct {
	Call
	// Path may be left out of a Mark, or where the router has all of it. Handler is left out of a Mark,
	// and of a route that the framework answers itself.
	Path, Handler Arg
	// Methods lists the methods. Without it, they come from the name, and then from Default; "" is any.
	Methods Arg
	Default string
	Name    Arg
	// Verbs makes Handler a chain of these calls, which give the methods and take the handlers: get(list).post(create).
	Verbs Names
	// Subtree is an argument that, if it is given, makes the route take every path below its own.
	Subtree Arg
	// SlashIsSubtree says that a slash at the end of the path does so, and MethodInPath that the path may be "GET /pots".
	SlashIsSubtree, MethodInPath bool
	// HasMiddleware says that the other functions among the arguments run too.
	HasMiddleware bool
	// NamedByHandler says that a route with no Name has that of its handler.
	NamedByHandler bool
	// NeedsSlash says that the row applies only if Path starts with a slash, since another has the same names.
	NeedsSlash bool
	// Distinct says that no other library has a method of this name, so that any receiver and any path will do.
	Distinct bool
	// DefersTo is a mark that declares the route instead, if it stands beside this one and this one has no Path.
	DefersTo Names
	Regex    bool
}

// Resource declares the usual routes of a class at once.
type Resource struct {
	Call
	Path, Class, Name Arg
	// Expand makes the path and the name from a Path that stands for both.
	Expand func(written string) (path, name string)
	// Only and Except list the members that have a route, or have none.
	Only, Except Arg
	// DefaultName makes a missing Name from that of the class.
	DefaultName func(class string) string
	Actions     []Action
	Extra       Extra
}

// Action is one route of a Resource. Path and Name follow the resource's own.
type Action struct {
	Member, Method, Path, Name string
	// SuppliedBy are the framework's classes that have the member, so that the route exists without one of ours.
	SuppliedBy Names
}

// Extra is a mark that makes a further route of a resource's method. The path and the name default to the method's name.
type Extra struct {
	Names               Names
	Path, Name, Methods Arg
	// OnItem is the argument that is true if the route stands under ItemPath.
	OnItem   Arg
	ItemPath string
}

// Request is a call by which a test asks for a URL.
type Request struct {
	Call
	URL Arg
	// Without a URL, the calls before it in its chain give one: the argument of Base, and then those of Appends.
	Base, Appends Names
	// Rewrite makes a URL of what the client takes for one.
	Rewrite func(url string) string
	// Method is the method. Without it, that comes from the name, and then from Default; "" is not known.
	Method  Arg
	Default string
	// SentBy is set if the call only builds a request. Unless the test also makes one of these calls, it may never be sent.
	SentBy Names
}

// Reverser makes a path from the name of a route.
type Reverser struct {
	Call
	Name Arg
}
