package ruby_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/lang/ruby"
)

func TestRoutesHaveTheNamesOfTheirHelpers(t *testing.T) {
	for routes, want := range map[string]string{
		`resources :pots`: "edit_pot new_pot pot pots",
		`resources :people, :news, only: %i[index show]`:                              "news news_index people person",
		`resource :status, except: :edit`:                                             "new_status status",
		`namespace(:admin) { resources :pots, as: :jars, only: :edit }`:               "edit_admin_jar",
		`namespace(:admin) { root "home#show" }`:                                      "admin_root",
		`resources(:pots, only: []) { get :lid; get :top, on: :member }`:              "pot_lid top_pot",
		`get "about/us", to: "pages#us"; get "p/:id", to: "pages#show"`:               "about_us",
		`namespace(:mod) { get "n(/:id)" => "home#n" }`:                               "mod",
		`get "about", to: "pages#us", as: nil`:                                        "",
		`get "old", to: redirect("/"); get "x", to: App, as: :app`:                    "app old",
		`get "a", to: "pages#a", as: "#{kind}_page"`:                                  urlpath.Hole + "_page",
		`resource(:pot, only: []) { get :lid; namespace(:old) { get :rim } }`:         "lid_pot pot_old_rim",
		`resources(:pots, only: []) { collection { namespace(:sale) { get :top } } }`: "top_sale_pots",
	} {
		file, err := ruby.Languages[0].Extract([]byte("Rails.application.routes.draw do\n" + routes + "\nend\n"))
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, entry := range file.Entries {
			names = append(names, entry.Alias)
		}
		slices.Sort(names)
		if got := strings.TrimSpace(strings.Join(slices.Compact(names), " ")); got != want {
			t.Errorf("%s: names are %q, want %q", routes, got, want)
		}
	}
}
