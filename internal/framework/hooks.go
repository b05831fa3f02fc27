package framework

import "slices"

// Hook is code that a framework runs on behalf of other code, which does not name it.
type Hook struct {
	// What names it for the reader: "middleware".
	What string
	// Imports switch it on, as a Framework's do.
	Imports []string

	// Exactly one of these says how a function or a class becomes the hook: it is named in a variable, is the first argument
	// of a call, has a decorator or an annotation, inherits from a library's class, or stands in a folder.
	Setting, GivenTo, Mark, Base, Folder Names
	// AnyArgument says that GivenTo takes hooks in all its arguments, in lists too.
	AnyArgument bool
	// Members are the methods that run, if it is a class. A name may end in *.
	Members Names
	// Lists are the fields of that class whose strings name further methods that run.
	Lists Names

	RunBy Trigger
	// Calls are the names of the calls that the Trigger is about.
	Calls Names
	// Key is the field or the mark that gives a command its name. With none, its file does.
	Key Names
	// Only and Except are the arguments that choose among a class's handlers.
	Only, Except Arg
}

// Trigger says which code makes a hook run.
type Trigger uint8

const (
	// AnyRequest is every request that a test makes.
	AnyRequest Trigger = iota
	// RequestThrough is a request below the router on which GivenTo is called, and below the path that the call may start with.
	RequestThrough
	// MarkedHandler is the handler that has GivenTo as a mark, or each handler of the class that has it.
	MarkedHandler
	// RequestForModel is a request whose path has a part in Calls, and then the name of a class that the hook's mark is given.
	RequestForModel
	// TestWithBase is every test class that inherits from one of Calls.
	TestWithBase
	// Construction is the code that makes an instance of the hook's class, or hands the class on.
	Construction
	// CallOnInstance is one of Calls on an instance of the hook's class.
	CallOnInstance
	// Signal is one of Calls on the signal that the hook is connected to, or a use of the class that is given as its sender.
	Signal
	// Event is the code that makes an instance of the type of the hook's first parameter.
	Event
	// CallByName is one of Calls whose first argument starts with the hook's name.
	CallByName
	// TemplateWord is a template that uses the hook's name as a tag or a filter.
	TemplateWord
	// Handling is each handler of the class whose body gives the hook's name to one of GivenTo.
	Handling
)

var (
	inDjango  = []string{"django"}
	inREST    = []string{"rest_framework"}
	inFlask   = []string{"flask", "quart"}
	inFastAPI = []string{"fastapi", "starlette"}
	inNest    = []string{"@nestjs/"}
)

// Hooks lists the hooks of every framework. A comment gives the reference that the rows below it follow.
var Hooks = []Hook{
	// https://docs.djangoproject.com/en/stable/ref/settings/
	{
		What: "middleware", Imports: inDjango, Setting: "MIDDLEWARE", RunBy: AnyRequest,
		Members: "__init__ __call__ process_request process_view process_response process_template_response",
	},
	{What: "a context processor", Imports: inDjango, Setting: "TEMPLATES", RunBy: AnyRequest},
	{
		What: "an authentication backend", Imports: inDjango, Setting: "AUTHENTICATION_BACKENDS", RunBy: AnyRequest,
		Members: "authenticate get_user",
	},
	// https://docs.djangoproject.com/en/stable/topics/signals/
	{What: "a signal's receiver", Imports: inDjango, Mark: "receiver", RunBy: Signal, Calls: signalSenders},
	{What: "a signal's receiver", Imports: []string{"django", "blinker", "flask"}, GivenTo: "connect", RunBy: Signal, Calls: signalSenders},
	// https://docs.djangoproject.com/en/stable/howto/custom-management-commands/
	{
		What: "a management command", Imports: inDjango, Base: "BaseCommand AppCommand LabelCommand",
		Members: "__init__ add_arguments handle handle_app_config handle_label", RunBy: CallByName, Calls: "call_command",
	},
	// https://docs.djangoproject.com/en/stable/ref/forms/validation/
	{
		What: "a form's validation", Imports: inDjango, Base: "Form ModelForm", Members: "clean clean_*",
		RunBy: CallOnInstance, Calls: "is_valid full_clean errors",
	},
	// https://docs.djangoproject.com/en/stable/topics/testing/overview/#the-test-database
	{What: "a migration", Imports: inDjango, GivenTo: "RunPython", RunBy: TestWithBase, Calls: "TestCase TransactionTestCase APITestCase"},
	// https://docs.djangoproject.com/en/stable/ref/contrib/admin/
	{
		What: "a model's admin", Imports: inDjango, Mark: "register", RunBy: RequestForModel, Calls: "admin",
		Members: "get_queryset get_form get_urls has_* view_on_site", Lists: "list_display readonly_fields",
	},
	// https://docs.djangoproject.com/en/stable/topics/http/urls/#registering-custom-path-converters
	{What: "a path converter", Imports: inDjango, GivenTo: "register_converter", Members: "to_python to_url", RunBy: AnyRequest},
	// https://docs.djangoproject.com/en/stable/howto/custom-template-tags/
	{
		What: "a template's tag or filter", Imports: inDjango, RunBy: TemplateWord,
		Mark: "filter tag simple_tag simple_block_tag inclusion_tag",
	},
	// https://www.django-rest-framework.org/api-guide/serializers/
	{
		What: "a serializer's validation", Imports: inREST, Base: serializers, Members: "validate validate_* to_internal_value",
		RunBy: CallOnInstance, Calls: "is_valid",
	},
	{What: "a serializer's method", Imports: inREST, Base: serializers, Members: "create update", RunBy: CallOnInstance, Calls: "save"},
	{
		What: "a serializer's method", Imports: inREST, Base: serializers, Members: "get_* to_representation",
		RunBy: CallOnInstance, Calls: "data",
	},
	{
		What: "a default policy", Imports: inREST, Setting: "REST_FRAMEWORK", RunBy: AnyRequest,
		Members: "authenticate has_permission allow_request render select_renderer determine_version",
	},
	// https://flask.palletsprojects.com/en/stable/lifecycle/
	{
		What: "a request hook", Imports: inFlask, RunBy: AnyRequest,
		Mark: `before_request before_app_request after_request after_app_request teardown_request teardown_app_request teardown_appcontext
			context_processor app_context_processor url_value_preprocessor app_url_value_preprocessor`,
	},
	{
		What: "a template's filter", Imports: inFlask, RunBy: TemplateWord,
		Mark: "template_filter app_template_filter template_global app_template_global",
	},
	// https://fastapi.tiangolo.com/tutorial/middleware/
	{What: "middleware", Imports: inFastAPI, Mark: "middleware", RunBy: AnyRequest},
	{
		What: "middleware", Imports: inFastAPI, GivenTo: "add_middleware Middleware", RunBy: AnyRequest,
		Members: "__init__ __call__ dispatch",
	},
	// https://laravel.com/docs/middleware, /events and /artisan
	{What: "middleware", Setting: "$middleware $middlewareGroups", Members: "__construct handle terminate", RunBy: AnyRequest},
	{
		What: "middleware", Imports: []string{`Illuminate\Foundation\Configuration\Middleware`}, RunBy: AnyRequest,
		GivenTo: "append prepend use web api", AnyArgument: true, Members: "handle terminate",
	},
	{What: "a listener", Setting: "$listen", Members: "handle __invoke", RunBy: Event},
	{What: "a listener", Imports: []string{`Illuminate\`}, Folder: "Listeners", Members: "handle* __invoke", RunBy: Event},
	// https://symfony.com/doc/current/console.html and /event_dispatcher.html, with Laravel's commands, which inherit Symfony's.
	{
		What: "a command", Base: "Command", Key: "$signature $name Signature AsCommand", Members: "handle execute __invoke",
		RunBy: CallByName, Calls: "artisan call callSilently queue find",
	},
	{What: "a listener", Mark: "AsEventListener", Members: "__invoke", RunBy: Event},
	// https://guides.rubyonrails.org/action_controller_overview.html
	{
		What: "a controller's filter", RunBy: Handling, Only: Arg{Keys: "only"}, Except: Arg{Keys: "except"},
		GivenTo: `before_action around_action after_action prepend_before_action prepend_around_action prepend_after_action
			append_before_action append_around_action append_after_action`,
	},
	// https://docs.spring.io/spring-framework/reference/core/beans/context-introduction.html#context-functionality-events
	{What: "a listener", Mark: "EventListener TransactionalEventListener Subscribe", RunBy: Event},
	{What: "a filter", Base: "OncePerRequestFilter", Members: "doFilterInternal", RunBy: AnyRequest},
	// https://jakarta.ee/specifications/platform/10/apidocs/jakarta/ws/rs/container/containerrequestfilter
	{
		What: "a filter", Imports: jaxRS.Imports, Base: "ContainerRequestFilter ContainerResponseFilter", RunBy: AnyRequest,
		Members: "filter",
	},
	// https://expressjs.com/en/guide/using-middleware.html, https://github.com/koajs/router, https://hono.dev/docs/guides/middleware
	// and https://fastify.dev/docs/latest/Reference/Hooks/
	{
		What: "middleware", Imports: []string{"express", "koa", "@koa/router", "hono", "fastify"}, RunBy: RequestThrough,
		GivenTo: "use addHook", AnyArgument: true,
	},
	// The references of the routers' own tables.
	{
		What: "middleware", Imports: slices.Concat(gin.Imports, echo.Imports, chi.Imports, gorillaMux.Imports), RunBy: RequestThrough,
		GivenTo: "Use Pre", AnyArgument: true,
	},
	// https://docs.nestjs.com/guards, /interceptors, /pipes and /middleware
	{
		What: "a guard, an interceptor or a pipe", Imports: inNest, Members: nestMembers, RunBy: MarkedHandler,
		GivenTo: "UseGuards UseInterceptors UsePipes", AnyArgument: true,
	},
	{
		What: "a guard, an interceptor or a pipe", Imports: inNest, Members: nestMembers, RunBy: AnyRequest,
		GivenTo: "useGlobalGuards useGlobalInterceptors useGlobalPipes", AnyArgument: true,
	},
	{What: "middleware", Imports: inNest, Base: "NestMiddleware", Members: "use", RunBy: AnyRequest},
	// https://react.dev/reference/react/Component
	{
		What: "a life-cycle method", Imports: []string{"react", "preact"}, Base: "Component PureComponent", RunBy: Construction,
		Members: `render componentDidMount componentDidUpdate componentWillUnmount shouldComponentUpdate getDerivedStateFromProps
			getSnapshotBeforeUpdate componentWillMount componentWillReceiveProps componentWillUpdate UNSAFE_*`,
	},
}

const (
	signalSenders Names = "send send_robust asend asend_robust"
	serializers   Names = "Serializer ModelSerializer HyperlinkedModelSerializer"
	nestMembers   Names = "canActivate intercept transform"
)
