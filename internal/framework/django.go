package framework

import "strings"

var (
	djangoPath = Arg{At: 1, Keys: "route"}
	djangoView = Arg{At: 2, Keys: "view"}
	djangoName = Arg{At: 4, Keys: "name"}
)

var django = &Framework{
	Name:    "Django",
	Docs:    "https://docs.djangoproject.com/en/stable/ref/urls/",
	Imports: []string{"django"},
	Mounts: []Mount{
		{Call: Call{Function, "path"}, Prefix: djangoPath, Child: djangoView, Via: "include", Namespace: Arg{At: 2, Keys: "namespace"}},
		{
			Call: Call{Function, "re_path url"}, Prefix: djangoPath, Child: djangoView, Regex: true,
			Via: "include", Namespace: Arg{At: 2, Keys: "namespace"},
		},
	},
	Routes: []Route{
		{Call: Call{Function, "path"}, Path: djangoPath, Handler: djangoView, Name: djangoName},
		{Call: Call{Function, "re_path url"}, Path: djangoPath, Handler: djangoView, Name: djangoName, Regex: true},
	},
	Reversers:     []Reverser{{Call{Function, "reverse reverse_lazy resolve_url redirect"}, Arg{At: 1, Keys: "viewname to"}}},
	Naming:        djangoNaming,
	Order:         Order{TakesFirst: true},
	Concatenates:  true,
	Modules:       Modules{Routes: "urlpatterns", Namespace: "app_name", RootSetting: "ROOT_URLCONF"},
	NameSeparator: ":",
	PlainViews:    "View APIView GenericAPIView",
}

const (
	readingViewSets = " ModelViewSet ReadOnlyModelViewSet"
	writingViewSets = " ModelViewSet"
)

var restFramework = &Framework{
	Name:    "Django REST framework",
	Docs:    "https://www.django-rest-framework.org/api-guide/routers/",
	Imports: []string{"rest_framework"},
	Routers: []Router{{Call: Call{Function, "SimpleRouter DefaultRouter"}}},
	Resources: []Resource{{
		Call: Call{Method, "register"},
		Path: Arg{At: 1, Keys: "prefix"}, Class: Arg{At: 2, Keys: "viewset"}, Name: Arg{At: 3, Keys: "basename"},
		// It is really the name of the queryset's model, after which a view set is usually named.
		DefaultName: func(class string) string { return strings.ToLower(strings.TrimSuffix(class, "ViewSet")) },
		Actions: []Action{
			{"list", "GET", "/", "-list", "ListModelMixin" + readingViewSets},
			{"create", "POST", "/", "-list", "CreateModelMixin" + writingViewSets},
			{"retrieve", "GET", "/{pk}/", "-detail", "RetrieveModelMixin" + readingViewSets},
			{"update", "PUT", "/{pk}/", "-detail", "UpdateModelMixin" + writingViewSets},
			{"partial_update", "PATCH", "/{pk}/", "-detail", "UpdateModelMixin" + writingViewSets},
			{"destroy", "DELETE", "/{pk}/", "-detail", "DestroyModelMixin" + writingViewSets},
		},
		Extra: Extra{
			Names: "action", Path: Arg{At: 3, Keys: "url_path"}, Name: Arg{At: 4, Keys: "url_name"}, Methods: Arg{At: 1, Keys: "methods"},
			OnItem: Arg{At: 2, Keys: "detail"}, ItemPath: "/{pk}",
		},
	}},
	Reversers:     []Reverser{{Call{Function, "reverse reverse_lazy"}, Arg{At: 1, Keys: "viewname"}}},
	Naming:        djangoNaming,
	NameSeparator: ":",
}
