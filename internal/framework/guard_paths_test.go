package framework

import "testing"

func TestAntPaths(t *testing.T) {
	for path, want := range map[string]bool{"/admin": true, "/admin/pots/{id}": true, "/administer": false, "/pots/{id}/lid": true, "/pots/lid": false} {
		if got := AntPaths([]string{"/admin/**", "/pots/*/lid"}).MatchString(path); got != want {
			t.Errorf("%s: got %v", path, got)
		}
	}
}

func FuzzPathRules(f *testing.F) {
	f.Add("security:\n  access_control:\n    - { path: ^/admin, roles: [ROLE_ADMIN], methods: [POST] }\n")
	f.Add("/pots/{id}/**")
	f.Fuzz(func(t *testing.T, text string) {
		AntPaths([]string{text})
		StarPaths([]string{text})
		rules, _ := ReadAccessList([]byte(text))
		for _, rule := range rules {
			if rule.Paths == nil || rule.Line < 1 {
				t.Errorf("a rule has no paths or no line: %+v", rule)
			}
		}
	})
}
