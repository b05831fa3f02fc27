package manifest

import (
	"slices"
	"strings"
	"testing"
)

var locks = []struct{ path, text, library, asked, want string }{
	{"package-lock.json", `{
  "lockfileVersion": 3,
  "packages": {
    "node_modules/chalk": {
      "version": "5.3.0"
    },
    "node_modules/old/node_modules/chalk": {
      "version": "2.4.2"
    }
  }
}
`, "chalk", "^5.0.0", "5.3.0"},
	{"package-lock.json", `{"lockfileVersion":3,"packages":{"node_modules/chalk":{"version":"5.3.0"}}}`, "chalk", "^5.0.0", "5.3.0"},
	{"package-lock.json", `{"lockfileVersion": "3", "packages": {"ui/node_modules/@a/b": {"version": "1.2.0"}}}`, "@a/b", "^1", "1.2.0"},
	{"npm-shrinkwrap.json", `{"dependencies": {"a": {"version": "1", "dependencies": {"b": {"version": "2.1"}}}}}`, "b", "^2", "2.1"},
	{"web/yarn.lock", "chalk@^4.0.0:\n  version \"4.1.2\"\n\nchalk@^5.0.0:\n  version \"5.3.0\"\n", "chalk", "^4.0.0", "4.1.2"},
	{"yarn.lock", "chalk@^4.0.0:\n  version \"4.1.2\"\n\nchalk@^5.0.0:\n  version \"5.3.0\"\n", "chalk", "^6.0.0", ""},
	{"pnpm-lock.yaml", "lockfileVersion: '9.0'\n\npackages:\n\n  '@pots/ui@1.2.0':\n    resolution: {integrity: sha512-a}\n", "@pots/ui", "^1", "1.2.0"},
	{"uv.lock", "[[package]]\nname = \"Typing_Extensions\"\nversion = \"4.12.0\"\n", "typing-extensions", ">=3", "4.12.0"},
	{"Gemfile.lock", "GEM\n  specs:\n    rack (3.1.0)\n\nDEPENDENCIES\n  rack\n", "rack", "*", "3.1.0"},
	{"Cargo.lock", "[[package]]\nname = \"serde_json\"\nversion = \"1.0.1\"\nsource = \"git+kiln\"\n", "serde_json", "1", "1.0.1"},
	{"composer.lock", `{"packages": [{"name": "pots/kiln", "version": "v2.1.0"}]}`, "pots/kiln", "^2", "2.1.0"},
}

func TestALockFileGivesTheVersionThatARequirementGets(t *testing.T) {
	for _, c := range locks {
		for _, text := range []string{c.text, strings.ReplaceAll(c.text, "\n", "\r\n"), strings.ReplaceAll(c.text, "\n", " \n")} {
			lock, err := ReadLock(c.path, []byte(text))
			if got := lock.Version(c.library, c.asked); err != nil || got != c.want {
				t.Errorf("%s: %s %s is %q (%v), want %q", c.path, c.library, c.asked, got, err, c.want)
			}
		}
	}
}

func TestOnlyAHigherLeadingNumberIsANewMajorVersion(t *testing.T) {
	for change, want := range map[Change]bool{
		{"", "^18.2.0", "^19.0.0"}: true, {"", "~> 7.1", "~> 8.0"}: true, {"", "v0.9.0", "v1.0.0"}: true, {"", ">=4,<5", ">=5,<6"}: true,
		{"", "0.9.0", "0.10.0"}: false, {"", "2024.2", "2025.1"}: false, {"", "<3", "<4"}: false, {"", "", "2.0"}: false,
		{"", "3.0", "2.0"}: false, {"", "*", "2.0"}: false, {"", "1a2b3c", "4d5e6f"}: false,
	} {
		if change.IsMajor() != want {
			t.Errorf("%v is major: %v, want %v", change, !want, want)
		}
	}
}

func TestAGoModuleIsFollowedToItsNextMajorVersion(t *testing.T) {
	got := Compare(Versions{"example.com/kiln": "v1.4.0"}, Versions{"example.com/kiln/v2": "v2.0.1"})
	if want := []Change{{"example.com/kiln/v2", "v1.4.0", "v2.0.1"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzReadLock(f *testing.F) {
	for i, sample := range locks {
		f.Add(uint8(i), []byte(sample.text))
	}
	f.Fuzz(func(t *testing.T, kind uint8, text []byte) {
		sample := locks[int(kind)%len(locks)]
		if lock, err := ReadLock(sample.path, text); (err == nil) != (lock != nil) {
			t.Errorf("got the lock %v with the error %v", lock, err)
		}
	})
}
