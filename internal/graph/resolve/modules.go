package resolve

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// Module is a file, a package or a namespace, ours or not.
type Module struct {
	lang.Module
	family *Family
	// Indexed are the indexed files that hold its members, sorted.
	Indexed []int32
	// incomplete is set if some of its code was not read.
	incomplete    bool
	hasMainExport bool
	// isData says that it is a file such as a JSON document or a style sheet, whose members are none of our symbols.
	isData       bool
	value        *Value
	members      map[memberKey]*Binding
	searching    []memberKey
	reexports    []open
	reexportsSet bool
}

type moduleKey struct {
	status lang.ModuleStatus
	shared bool
	key    string
}

type memberKey struct {
	name *Name
	want facts.Want
}

// open is a facts.Open with its file.
type open struct {
	file *File
	facts.Open
}

// ReadTexts returns each file's searchable text, or nil where there is none.
func (g *Graph) ReadTexts(files []*tree.File) [][]byte {
	if len(files) == 0 {
		return nil
	}
	texts, err := g.tree.Loader.Searchable(files)
	if err != nil {
		g.fail(err)
		return make([][]byte, len(files))
	}
	return texts
}

// ReadText is ReadTexts for one file.
func (g *Graph) ReadText(file int32) []byte { return g.ReadTexts([]*tree.File{&g.tree.Files[file]})[0] }

// prepareSpaces sorts a family's files into their namespaces.
func (g *Graph) prepareSpaces(fam *Family) {
	if fam.Spaces != nil {
		return
	}
	fam.Spaces, fam.SpaceOf = map[string]*Module{}, map[int32]*Module{}
	fam.scripts = &Module{family: fam, Module: lang.Module{Status: lang.Found}}
	if fam.Modules != nil {
		fam.Resolver = fam.Modules(g.tree.View(g.ReadTexts))
	}
	for _, index := range fam.Files {
		summary := g.Summary(index)
		if summary.Flags&facts.Script != 0 {
			fam.scripts.Indexed = append(fam.scripts.Indexed, index)
		}
		for i, declared := range append([]string{summary.Package}, summary.Spaces...) {
			key, shared := g.spaceKey(index, declared)
			if !shared {
				continue
			}
			space := fam.space(key)
			if !slices.Contains(space.Indexed[max(len(space.Indexed)-1, 0):], index) {
				space.Indexed = append(space.Indexed, index)
			}
			space.incomplete = space.incomplete || len(summary.Errors) > 0
			if i == 0 {
				fam.SpaceOf[index] = space
			}
		}
	}
}

func (g *Graph) spaceKey(index int32, declared string) (string, bool) {
	if resolver := g.FamilyOf[index].Resolver; resolver != nil {
		return resolver.Space(g.tree.Files[index].Path, declared)
	}
	return declared, true
}

// space returns a namespace, which it makes, with those around it, if it is new.
func (fam *Family) space(key string) *Module {
	space := fam.Spaces[key]
	if space == nil {
		space = &Module{family: fam, Module: lang.Module{Status: lang.Found, Key: key, Shared: true}}
		space.value = single(&Value{Kind: KindModule, Module: space})
		fam.Spaces[key] = space
		if key != "" {
			fam.space(outerSpace(key))
		}
	}
	return space
}

func outerSpace(key string) string { return key[:max(strings.LastIndexByte(key, '.'), 0)] }

func (g *Graph) spaceValue(fam *Family, key string) *Value {
	g.prepareSpaces(fam)
	if space := fam.Spaces[key]; space != nil {
		return space.value
	}
	if key == "" {
		return fam.space("").value
	}
	// It may be a type whose name is written like a namespace.
	var b Binding
	last := fam.Intern(key[strings.LastIndexByte(key, '.')+1:])
	for _, outer := range g.spaceValue(fam, outerSpace(key)).Parts() {
		g.bindMember(&b, fam, outer, last, facts.WantType)
	}
	if len(b.Targets) > 0 {
		return g.BoundValue(&Binding{Targets: b.Targets}, false)
	}
	return fam.outsideModule(key)
}

func (fam *Family) outsideModule(key string) *Value {
	last := key[strings.LastIndexAny(key, "./:")+1:]
	return single(&Value{Kind: KindOutside, Name: fam.Intern(last), Path: key, ThirdParty: fam.Has(lang.TracksHandouts) && !fam.IsStandard(key)})
}

// Home returns the module or namespace that a file's top level belongs to.
func (g *Graph) Home(f *File) *Module {
	if f.home == nil && !f.IsPrelude() {
		g.prepareSpaces(f.Family)
		f.home = f.Family.SpaceOf[f.Index]
	}
	if f.home == nil {
		f.home = &Module{family: f.Family, Indexed: []int32{f.Index}, incomplete: len(f.Errors) > 0}
		f.home.Status = lang.Found
		if !f.IsPrelude() {
			f.home.Key = g.tree.Files[f.Index].Path
		}
	}
	return f.home
}

// HomeOf is Home for a declaration, which may stand in one of its file's several namespaces.
func (g *Graph) HomeOf(f *File, id facts.DeclID) *Module {
	for f.Decls[id].Parent != 0 {
		id = f.Decls[id].Parent
	}
	home := g.Home(f)
	if declared := f.Decls[id].Space; declared != 0 && !f.IsPrelude() {
		if key, shared := g.spaceKey(f.Index, f.Name(declared)); shared {
			return f.Family.space(key)
		}
	}
	return home
}

// ResolveFrom is ResolveImport for a file that may be a prelude.
func (g *Graph) ResolveFrom(f *File, spec string) *Module {
	if f.IsPrelude() {
		return g.intern(f.Family, lang.Module{Key: spec})
	}
	return g.ResolveImport(f.Index, spec)
}

// ResolveImport returns the module that a file means by a specifier.
func (g *Graph) ResolveImport(from int32, spec string) *Module {
	m := g.imported[from][spec]
	if m == nil {
		if g.imported[from] == nil {
			g.imported[from] = map[string]*Module{}
		}
		m = g.findModule(from, spec)
		g.imported[from][spec] = m
	}
	return m
}

func (g *Graph) findModule(from int32, spec string) *Module {
	fam := g.FamilyOf[from]
	g.prepareSpaces(fam)
	if fam.Resolver != nil {
		return g.intern(fam, fam.Resolver.Resolve(g.tree.Files[from].Path, spec))
	}
	if space := fam.Spaces[spec]; space != nil {
		return space
	}
	return g.intern(fam, lang.Module{Key: spec})
}

func (g *Graph) intern(fam *Family, found lang.Module) *Module {
	if found.Shared && found.Status == lang.Found {
		g.prepareSpaces(fam)
		if space := fam.Spaces[found.Key]; space != nil {
			return space
		}
	}
	key := moduleKey{found.Status, found.Shared, found.Key}
	if m := fam.modules[key]; m != nil {
		return m
	}
	m := &Module{Module: found, family: fam, incomplete: found.Shared}
	fam.modules[key] = m
	for _, path := range found.Files {
		index, ok := g.tree.Index(path)
		if !ok || g.FamilyOf[index] != fam {
			m.incomplete = true
			continue
		}
		summary := g.Summary(int32(index))
		m.Indexed = append(m.Indexed, int32(index))
		m.incomplete = m.incomplete || len(summary.Errors) > 0
		if fam.MainExport != "" && summary.MayDeclare(facts.Key(fam.MainExport)) {
			m.hasMainExport = true
		}
	}
	slices.Sort(m.Indexed)
	isBehindAlias := len(found.Files) == 0 && found.Status == lang.Unsure && strings.Contains(found.Key, "/") && isDataFile(found.Key)
	m.isData = isBehindAlias || len(found.Files) == 1 && isDataFile(found.Files[0])
	m.value = single(&Value{Kind: KindModule, Module: m})
	if found.Status == lang.Outside {
		m.value = fam.outsideModule(found.Key)
	}
	return m
}

func isDataFile(file string) bool {
	return lang.HasExtension(file, ".json", ".css", ".scss", ".less", ".svg") || tree.IsMedia(file)
}

// child returns the module nested in m under a name, or nil.
func (g *Graph) child(m *Module, n *Name) *Module {
	fam := m.family
	if m.Shared {
		key := n.Text
		if m.Key != "" {
			key = m.Key + "." + n.Text
		}
		if space := fam.Spaces[key]; space != nil {
			return space
		}
	}
	if fam.Resolver != nil && m.value != nil {
		if found, ok := fam.Resolver.Child(m.Module, n.Text); ok {
			return g.intern(fam, found)
		}
	}
	return nil
}

func (m *Module) holds(file int32) bool {
	_, found := slices.BinarySearch(m.Indexed, file)
	return found
}
