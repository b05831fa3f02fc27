package framework

// Dispatch says how a framework finds the method that a route names in data: "pots#show", [PotController::class, 'show'].
type Dispatch struct {
	// PlainBases are the framework's own classes and mixins, none of which has an action.
	PlainBases Names
	// Fallbacks are the methods by which a controller answers for the actions that it lacks.
	Fallbacks Names
	// Group is the call that gives its class to the routes of a group: Route::controller(PotController::class)->group(...).
	Group Names
	// Invoked is the method that runs where a route names only a class.
	Invoked string
	// TemplateSuffices says that an action with no method renders the template that is named after it.
	TemplateSuffices bool
	// MayBeUnserved says that some routes are declared only for their names, and middleware answers them.
	MayBeUnserved bool
}

var (
	railsDispatch = &Dispatch{
		PlainBases: "ActionController::Base ActionController::API ActiveSupport::Concern Pundit Pundit::Authorization Pagy::Backend",
		Fallbacks:  "action_missing method_missing", TemplateSuffices: true, MayBeUnserved: true,
	}
	phpDispatch = &Dispatch{
		PlainBases: "Controller AuthorizesRequests ValidatesRequests DispatchesJobs HasMiddleware AbstractController",
		Fallbacks:  "__call callAction", Group: "controller", Invoked: "__invoke",
	}
)
