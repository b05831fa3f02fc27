package framework

import "slices"

// The tables in this file say where frameworks keep the code that a request passes on its way to a handler. Each such piece
// is a layer. Which layers are checks is for guard_words.go to say.

const (
	// LayerKeys are the options of a route, a group or a mark that hold layers: dependencies=[Depends(user)].
	LayerKeys Names = `dependencies middleware middlewares permission_classes decorators method_decorators guards auth
		preHandler preValidation onRequest beforeHandle`
	// LayerTakers are the calls and marks whose arguments are layers.
	LayerTakers Names = `Depends Security method_decorator permission_classes requires UseGuards UseMiddleware UseBefore Middleware
		Middlewares applyDecorators from_fn from_fn_with_state from_extractor layer route_layer ServiceFilterAttribute TypeFilterAttribute`
	// Injectors are the takers that may stand anywhere in a function, a class or an alias of a type.
	Injectors Names = "Depends Security UseGuards"
	// PermissionLists hold nothing but checks, and the nearest takes the place of those further out.
	PermissionLists Names = "permission_classes"
	// OverridingMarks on a method take the place of the same marks on its class.
	OverridingMarks Names = "PreAuthorize Secured RolesAllowed Roles"
	// DetailKeys are the options that say what a check asks for.
	DetailKeys Names = "value Roles Policy policy roles role scopes perm permission permissions attribute"

	// LayerFields are the fields and methods of a handler's class that list layers.
	LayerFields Names = "permission_classes decorators method_decorators middleware"
	// Preludes are the methods of a handler's class that run before it.
	Preludes Names = `dispatch dispatch_request initial setup check_permissions get_permissions __construct
		OnActionExecuting OnActionExecutionAsync`
	// LayerMembers are the methods that run when a class is a layer.
	LayerMembers Names = `handle __invoke __call__ dispatch process_request process_view use ServeHTTP from_request from_request_parts
		OnAuthorization OnAuthorizationAsync OnActionExecuting ` + Verdicts
	// Verdicts are the methods whose result lets a request in or keeps it out.
	Verdicts Names = "authorize canActivate has_permission has_object_permission test_func"
	// ClosureMarks may stand on an anonymous handler, where they are only words.
	ClosureMarks Names = "Authorize AllowAnonymous"
	// GuardBlocks guard the routes in their block: authenticate :user do.
	GuardBlocks Names = "authenticate authenticated"
	// LayerGroups are the settings that give a name to a list of layers, and LayerAliases those that give one to a class.
	LayerGroups, LayerAliases Names = "$middlewareGroups", "$middlewareAliases $routeMiddleware"
)

// Attachment is a call or a mark that puts layers on routes.
type Attachment struct {
	Call
	In    []*Framework
	Reach Reach
	// IsLayer says that the call is itself the layer, and Skips that its arguments are taken off.
	IsLayer, Skips bool
}

// Reach says which routes an Attachment is for.
type Reach uint8

const (
	// ItsRouter is all the routes of its receiver, below the path that the call may start with.
	ItsRouter Reach = iota
	// LaterRoutes is those of them that are registered after it.
	LaterRoutes
	// ItsChain is the route or the group in whose chain of calls it stands.
	ItsChain
	// EarlierInChain is every route that stands before it in its chain.
	EarlierInChain
)

// Attachments follows the references of the frameworks' own tables.
var Attachments = []Attachment{
	{Call: Call{Method, "use"}, In: []*Framework{express, koa, hono, expressAlike}, Reach: LaterRoutes},
	{Call: Call{Method, "addHook"}, In: []*Framework{fastify}},
	{Call: Call{Method, "Use"}, In: []*Framework{gin, otherGoRouters}, Reach: LaterRoutes},
	{Call: Call{Method, "Use Pre"}, In: []*Framework{chi, echo, gorillaMux}},
	{Call: Call{Method, "With"}, In: []*Framework{chi}, Reach: ItsChain},
	{Call: Call{Method, "before_request add_middleware"}, In: []*Framework{flask, fastAPI}},
	{Call: Call{Mark, "before_request middleware"}, In: []*Framework{flask, fastAPI}},
	{Call: Call{Method, "middleware"}, In: []*Framework{laravel}, Reach: ItsChain},
	{Call: Call{Method, "can"}, In: []*Framework{laravel}, Reach: ItsChain, IsLayer: true},
	{Call: Call{Method, "withoutMiddleware"}, In: []*Framework{laravel}, Reach: ItsChain, Skips: true},
	{
		Call: Call{Method, "RequireAuthorization AllowAnonymous DisableAntiforgery"}, In: []*Framework{aspNetMinimal},
		Reach: ItsChain, IsLayer: true,
	},
	{Call: Call{Method, "layer route_layer"}, In: []*Framework{axum}, Reach: EarlierInChain},
	{Call: Call{Method, "wrap"}, In: []*Framework{actix}},
}

// Filter is a call in a controller that puts layers on its actions.
type Filter struct {
	Names        Names
	Only, Except Arg
	// IsLayer and Skips are as for an Attachment. NamesMethods says that a string is a method of the controller.
	IsLayer, Skips, NamesMethods bool
}

var onlyKey, exceptKey = Arg{Keys: "only"}, Arg{Keys: "except"}

// Filters follows https://guides.rubyonrails.org/action_controller_overview.html and https://laravel.com/docs/controllers.
var Filters = []Filter{
	{
		Names: "before_action prepend_before_action append_before_action around_action before_filter",
		Only:  onlyKey, Except: exceptKey, NamesMethods: true,
	},
	{Names: "skip_before_action skip_around_action skip_before_filter", Only: onlyKey, Except: exceptKey, Skips: true},
	{
		Names: `protect_from_forgery skip_forgery_protection http_basic_authenticate_with allow_unauthenticated_access
			load_and_authorize_resource authorize_resource skip_authorize_resource skip_load_and_authorize_resource authorizeResource`,
		Only: onlyKey, Except: exceptKey, IsLayer: true,
	},
	{Names: "middleware", Only: Arg{At: 1, Of: "only"}, Except: Arg{At: 1, Of: "except"}},
	{Names: "Middleware", Only: onlyKey, Except: exceptKey},
}

// GlobalLayers puts layers on all the routes of an application. Exactly one of Setting, GivenTo, Call and Provided is set.
type GlobalLayers struct {
	// Imports switch it on, as a Framework's do.
	Imports []string
	// Setting is a variable that lists them, under Key if there is one.
	Setting, Key Names
	// GivenTo is a call that takes them, and Call one that is the layer.
	GivenTo, Call Names
	// Provided is the token under which a module provides one: {provide: APP_GUARD, useClass: Guard}.
	Provided Names
	// IsDefault says that they stand in for the PermissionLists of the library's views that have none.
	IsDefault bool
}

// Globals follows the references in Hooks.
var Globals = []GlobalLayers{
	{Imports: inDjango, Setting: "MIDDLEWARE"},
	{Imports: inREST, Setting: "REST_FRAMEWORK", Key: "DEFAULT_PERMISSION_CLASSES", IsDefault: true},
	{Imports: inFlask, Call: "CSRFProtect SeaSurf"},
	{Imports: inNest, GivenTo: "useGlobalGuards"},
	{Imports: inNest, Provided: "APP_GUARD"},
	{Imports: []string{"Microsoft.AspNetCore"}, Call: "AuthorizeFilter AutoValidateAntiforgeryTokenAttribute"},
}

// RESTViews are the bases and the marks that make a view take the default permissions.
const RESTViews Names = `api_view APIView GenericAPIView ViewSet GenericViewSet ModelViewSet ReadOnlyModelViewSet CreateAPIView ListAPIView
	RetrieveAPIView DestroyAPIView UpdateAPIView ListCreateAPIView RetrieveUpdateAPIView RetrieveDestroyAPIView RetrieveUpdateDestroyAPIView`

// AttachmentsIn lists the rows for one framework.
func AttachmentsIn(fw *Framework) []Attachment {
	return slices.DeleteFunc(slices.Clone(Attachments), func(row Attachment) bool { return !slices.Contains(row.In, fw) })
}

// ChecksByParameter reports whether the type of a handler's parameter may refuse a request, as an extractor does.
func ChecksByParameter(fw *Framework) bool { return fw == axum || fw == actix }
