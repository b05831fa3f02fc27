package manifest

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

var samples = []struct {
	path, text string
	want       Versions
}{
	{"svc/go.mod", "module m\n\ngo 1.22\n\nrequire (\n\ta.io/x v1.2.0\n\tb.io/y v0.1.0 // indirect\n)\n\nreplace b.io/y => ../y\n",
		Versions{"a.io/x": "v1.2.0", "b.io/y": "v0.1.0 => ../y"}},
	{"package.json", `{"version":"1.0.0","dependencies":{"zod":"^3"},"devDependencies":{"zod":"3.1"},"peerDependencies":{"@a/b":"*"}}`,
		Versions{"zod": "3.1 | ^3", "@a/b": "*"}},
	{"composer.json", `{"require":{"a/b":"^1"},"require-dev":{"c/d":"2"}}`, Versions{"a/b": "^1", "c/d": "2"}},
	{"requirements/dev.txt", "# pinned\n-r base.txt\nFlask_Login[x] >= 0.6 ; os_name == 'nt'\nidna==3.7 \\\n  --hash=sha256:00\nrich  # any\n./local\ngit+https://h/x.git\n",
		Versions{"flask-login": ">=0.6", "idna": "==3.7", "rich": "*"}},
	{"pyproject.toml", `
[project]
dependencies = ["click (>=8)"]
optional-dependencies.fast = ["orjson~=3.9"]
[dependency-groups]
dev = ["pytest", {include-group = "lint"}]
[tool.poetry.dependencies]
python = "^3.9"
PyYAML = {version = "^6", optional = true}
[tool.poetry.group.docs.dependencies]
sphinx = [{version = "7"}, {version = "8"}]
`, Versions{"click": ">=8", "orjson": "~=3.9", "pytest": "*", "pyyaml": "^6", "sphinx": "7 8"}},
	{"Pipfile", "[packages]\nrequests = \"==2\"\n[dev-packages]\nblack = \"*\"\n", Versions{"requests": "==2", "black": "*"}},
	{"Cargo.toml", "[dependencies]\nserde = {version = \"1\", features = [\"derive\"]}\n[target.'cfg(unix)'.dev-dependencies]\nnix = \"0.29\"\n[workspace.dependencies]\nlog = \"0.4\"\n",
		Versions{"serde": "1", "nix": "0.29", "log": "0.4"}},
	{"Gemfile", "gem 'rails', '~> 7.1', '>= 7.1.2'\n# gem 'old'\n  gem \"pg\", require: false\n", Versions{"rails": "~> 7.1, >= 7.1.2", "pg": "*"}},
	{"pom.xml", `<?xml version="1.0" encoding="ISO-8859-1"?><project><properties><v>2.0</v></properties><dependencies><dependency>
<groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>${v}</version></dependency></dependencies></project>`,
		Versions{"org.slf4j:slf4j-api": "2.0"}},
	{"build.gradle.kts", "dependencies {\n  implementation(\"io.ktor:ktor-core:2.3.0\")\n  // api(\"a:b:1\")\n}\n", Versions{"io.ktor:ktor-core": "2.3.0"}},
	{"App/App.csproj", `<Project><ItemGroup><PackageReference Include="Serilog" Version="3.1"/></ItemGroup></Project>`, Versions{"Serilog": "3.1"}},
}

func TestRead(t *testing.T) {
	for _, sample := range samples {
		got, err := FormatOf(sample.path).Read([]byte(sample.text))
		if diff := cmp.Diff(sample.want, got); err != nil || diff != "" {
			t.Errorf("%s: error %v, (-want +got)\n%s", sample.path, err, diff)
		}
	}
}

func TestBrokenManifestIsAnError(t *testing.T) {
	for _, path := range []string{"go.mod", "package.json", "pyproject.toml", "Cargo.toml", "pom.xml"} {
		if got, err := FormatOf(path).Read([]byte("<<<<<<< ours\n")); err == nil {
			t.Errorf("%s: read %v", path, got)
		}
	}
}

func TestCompare(t *testing.T) {
	got := Compare(Versions{"kept": "1", "bumped": "1", "dropped": "1"}, Versions{"kept": "1", "bumped": "2", "new": "1"})
	if diff := cmp.Diff([]Change{{"bumped", "1", "2"}, {"dropped", "1", ""}, {"new", "", "1"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestProvides(t *testing.T) {
	for _, c := range []struct {
		manifest, library, spec string
		want                    bool
	}{
		{"go.mod", "golang.org/x/net", "golang.org/x/net/http2", true},
		{"go.mod", "golang.org/x/net", "golang.org/x/net", true},
		{"go.mod", "golang.org/x/net", "golang.org/x/network", false},
		{"go.mod", "a.io/chi", "a.io/chi/v5/middleware", false},
		{"go.mod", "a.io/chi/v5", "a.io/chi/v5", true},
		{"go.mod", "a.io/cloud", "a.io/cloud/storage/acl", false},
		{"package.json", "react", "react-dom", false},
		{"package.json", "@types/babel__core", "@babel/core/lib", true},
		{"Pipfile", "pyyaml", "yaml", true},
		{"Pipfile", "google-cloud-storage", "google.cloud.storage.blob", true},
		{"Pipfile", "flask-login", "flask_login", true},
		{"Pipfile", "flask", "flask_login", false},
		{"Cargo.toml", "serde-json", "serde_json::Value", true},
		{"pom.xml", "org.slf4j:slf4j-api", "org.slf4j.Logger", true},
	} {
		if got := FormatOf(c.manifest).Imports(c.spec, c.library, Versions{"a.io/cloud/storage": "v1"}); got != c.want {
			t.Errorf("%s provides %s: %v", c.library, c.spec, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.path, []byte(sample.text))
	}
	f.Fuzz(func(t *testing.T, path string, text []byte) {
		if format := FormatOf(path); format != nil {
			first, _ := format.Read(text)
			second, _ := format.Read(text)
			if changes := Compare(first, second); len(changes) > 0 {
				t.Errorf("a manifest differs from itself: %v", changes)
			}
		}
	})
}
