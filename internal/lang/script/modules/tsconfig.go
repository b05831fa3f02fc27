package modules

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// config is a tsconfig.json or jsconfig.json.
type config struct {
	Extends         targets `json:"extends"`
	CompilerOptions struct {
		BaseURL  *string             `json:"baseUrl"`
		Paths    map[string][]string `json:"paths"`
		RootDirs []string            `json:"rootDirs"`
	} `json:"compilerOptions"`
	References []struct {
		Path string `json:"path"`
	} `json:"references"`

	dir string
	// inherited is set once the options of what it extends have been merged into the fields below.
	inherited bool
	aliases
}

// aliases are a configuration's rules for bare specifiers, with folders counted from the root.
type aliases struct {
	baseURL, pathsDir string
	paths             map[string][]string
}

func isConfigName(base string) bool {
	return (strings.HasPrefix(base, "tsconfig") || strings.HasPrefix(base, "jsconfig")) && strings.HasSuffix(base, ".json")
}

func parseConfig(file string, text []byte) *config {
	c := &config{dir: path.Dir(file)}
	decode(text, c)
	return c
}

// configAt finds the configuration that `extends` or `references` names.
func (r *resolver) configAt(target string) *config {
	for _, file := range [...]string{target, target + ".json", path.Join(target, "tsconfig.json")} {
		if r.configs[file] == nil && strings.HasSuffix(file, ".json") && r.tree.Has(file) {
			r.configs[file] = parseConfig(file, r.tree.Read(file)[0])
		}
		if c := r.configs[file]; c != nil {
			return c
		}
	}
	return nil
}

func (r *resolver) aliasesOf(c *config) aliases {
	if c == nil {
		return aliases{}
	}
	if c.inherited {
		return c.aliases
	}
	c.inherited = true
	for _, spec := range c.Extends.leaves {
		target := path.Join(c.dir, spec)
		if name, subpath := splitPackage(spec); !isRelative(spec) && len(r.byName[name]) > 0 {
			target = path.Join(r.byName[name][0].dir, subpath)
		}
		base := r.aliasesOf(r.configAt(target))
		if base.baseURL != "" {
			c.baseURL = base.baseURL
		}
		if base.paths != nil {
			c.paths, c.pathsDir = base.paths, base.pathsDir
		}
	}
	if own := c.CompilerOptions.BaseURL; own != nil {
		c.baseURL = path.Join(c.dir, *own)
	}
	if own := c.CompilerOptions.Paths; own != nil {
		c.paths, c.pathsDir = own, c.dir
	}
	return c.aliases
}

type (
	folderImport struct{ folder, spec string }
	aliased      struct{ file, missing string }
)

// throughConfig applies the configurations around a file, nearest first, each with those that it references.
// If an alias matches but leads to no file, missing is where it leads.
func (r *resolver) throughConfig(from, spec string) (file, missing string) {
	folder, _ := path.Split(from)
	found, known := r.configured[folderImport{folder, spec}]
	if !known {
		found.file, found.missing = r.applyConfigs(from, spec)
		r.configured[folderImport{folder, spec}] = found
	}
	return found.file, found.missing
}

func (r *resolver) applyConfigs(from, spec string) (file, missing string) {
	for dir := range lang.Ancestors(from) {
		for _, name := range [...]string{"tsconfig.json", "jsconfig.json"} {
			nearest := r.configs[strings.TrimPrefix(dir+"/"+name, "./")]
			if nearest == nil {
				continue
			}
			configs := []*config{nearest}
			for _, reference := range nearest.References {
				if c := r.configAt(path.Join(dir, reference.Path)); c != nil && (c.dir == dir || strings.HasPrefix(from, c.dir+"/")) {
					configs = append(configs, c)
				}
			}
			for _, c := range configs {
				found, lacking := r.throughAliases(r.aliasesOf(c), dir, spec)
				if found != "" {
					return found, ""
				}
				if missing == "" {
					missing = lacking
				}
			}
			if slices.ContainsFunc(configs, func(c *config) bool { return c.paths != nil }) {
				return "", missing
			}
		}
	}
	return "", missing
}

func (r *resolver) throughAliases(a aliases, configDir, spec string) (file, missing string) {
	if pattern, star, ok := bestMatch(a.paths, spec); ok {
		base := a.baseURL
		if base == "" {
			base = a.pathsDir
		}
		for _, written := range a.paths[pattern] {
			written = strings.Replace(written, "*", star, 1)
			target := path.Join(base, written)
			if rest, ok := strings.CutPrefix(written, "${configDir}"); ok {
				target = path.Join(configDir, rest)
			}
			if file = r.fileOrFolder(target); file == "" {
				file = r.builtFrom(target)
			}
			if file != "" {
				return file, ""
			}
			if missing == "" && pattern != "*" && !strings.Contains(target, "node_modules") {
				missing = target
			}
		}
	}
	if a.baseURL != "" && !isBuiltin(spec) {
		file = r.fileOrFolder(path.Join(a.baseURL, spec))
	}
	return file, missing
}
