package facts

// Encode returns a file's facts in compact form, or ErrInvalid if Decode would refuse them.
func Encode(f *File) ([]byte, error) {
	size := 48*len(f.Decls) + 7*len(f.Exprs) + 5*len(f.Lists) + 9*len(f.Sites)
	c := &codec{writing: true, data: make([]byte, 0, size), text: make([]byte, 0, 12*len(f.Names))}
	layout{c, f}.file()
	return c.seal()
}

// Decode reverses Encode. Whatever the bytes, every index in the result is within its table.
// The result shares no memory with data.
func Decode(data []byte) (*File, error) {
	c, f := newReader(data), &File{}
	layout{c, f}.file()
	if err := c.consumed(); err != nil {
		return nil, err
	}
	return f, nil
}

// EncodeSummary returns a Summary in compact form.
func EncodeSummary(s *Summary) ([]byte, error) {
	c := &codec{writing: true, data: make([]byte, 0, 64+4*(len(s.Declares)+len(s.Mentions)))}
	c.summary(s)
	return c.seal()
}

// DecodeSummary reverses EncodeSummary. The result shares no memory with data.
func DecodeSummary(data []byte) (*Summary, error) {
	c, s := newReader(data), &Summary{}
	c.summary(s)
	if err := c.consumed(); err != nil {
		return nil, err
	}
	return s, nil
}

func (c *codec) summary(s *Summary) {
	c.string(&s.Package)
	rows(c, &s.Spaces, c.string)
	plain(c, &s.Flags)
	plain(c, &s.Has)
	c.hashes(sized(c, &s.Declares))
	c.hashes(sized(c, &s.Mentions))
	rows(c, &s.Imports, c.importRow)
	rows(c, &s.Errors, c.span)
	plain(c, &s.Symbols)
}

func (c *codec) importRow(i *Import) {
	c.string(&i.Spec)
	plain(c, &i.Line)
	plain(c, &i.Flags)
	plain(c, &i.Owner)
}

func (c *codec) span(s *Span) {
	plain(c, &s.Line)
	near(c, &s.EndLine, s.Line)
}

func (c *codec) bytes(b *Bytes, known uint32) {
	near(c, &b.Start, known)
	near(c, &b.End, b.Start)
}

// layout describes how a File is stored.
type layout struct {
	*codec
	f *File
}

func (l layout) file() {
	c, f := l.codec, l.f
	c.string(&f.Package)
	rows(c, &f.Spaces, c.string)
	plain(c, &f.Flags)
	rows(c, &f.Names, c.string)
	// These tables point into each other, so their lengths come before their rows.
	sized(c, &f.Decls)
	sized(c, &f.Exprs)
	sized(c, &f.Lists)
	if c.require(len(f.Names) > 0 && len(f.Decls) > 0 && len(f.Exprs) > 0); c.failed {
		return
	}
	l.decls()
	l.exprs()
	l.operands()
	l.sites()
	rows(c, &f.Imports, c.importRow)
	rows(c, &f.Opens, l.open)
	rows(c, &f.Dynamics, l.dynamic)
	rows(c, &f.Entries, l.entry)
	rows(c, &f.Blocks, l.block)
	rows(c, &f.Errors, c.span)
}

func (l layout) name(id *NameID) { below(l.codec, id, len(l.f.Names)) }

func (l layout) expr(id *ExprID) { below(l.codec, id, len(l.f.Exprs)) }

func (l layout) place(owner *DeclID, line *uint32) {
	below(l.codec, owner, len(l.f.Decls))
	plain(l.codec, line)
}

func (l layout) list(list *List) {
	if plain(l.codec, &list.Len); list.Len > 0 {
		plain(l.codec, &list.Start)
		l.require(uint64(list.Start)+uint64(list.Len) <= uint64(len(l.f.Lists)))
	}
}

func (l layout) decls() {
	c, before := l.codec, &Decl{}
	for i := range l.f.Decls {
		d := &l.f.Decls[i]
		l.name(&d.Name)
		below(c, &d.Kind, int(kindCount))
		plain(c, &d.Flags)
		plain(c, &d.Testing)
		plain(c, &d.Access)
		plain(c, &d.Contract)
		below(c, &d.Parent, max(i, 1))
		l.name(&d.Space)
		l.name(&d.Qualifier)
		l.name(&d.Overload)
		l.expr(&d.Receiver)
		l.expr(&d.Value)
		l.expr(&d.Given)
		l.list(&d.Params)
		l.list(&d.Bases)
		l.list(&d.Marks)
		near(c, &d.Line, before.Line)
		near(c, &d.Span.Line, d.Line)
		near(c, &d.Span.EndLine, d.Line)
		c.bytes(&d.Signature, before.Signature.End)
		c.bytes(&d.Doc, 0)
		hashes := [2]uint32{d.SignatureHash, d.BodyHash}
		if c.hashes(hashes[:]); !c.writing {
			d.SignatureHash, d.BodyHash = hashes[0], hashes[1]
		}
		near(c, &d.Place, before.Place)
		plain(c, &d.Nesting)
		plain(c, &d.Tokens)
		plain(c, &d.Branches)
		before = d
	}
}

// Most expressions use two of their fields, so each starts by saying which.
const (
	hasName = 1 << iota
	hasX
	hasN
	hasList
	hasWant
	hasGiven
	hasArity
)

func bit(flag uint32, set bool) uint32 {
	if set {
		return flag
	}
	return 0
}

func (l layout) exprs() {
	c := l.codec
	var lastN uint32
	for i := range l.f.Exprs {
		e := &l.f.Exprs[i]
		below(c, &e.Op, int(opCount))
		has := c.pass(bit(hasName, e.Name != 0) | bit(hasX, e.X != 0) | bit(hasN, e.N != 0) |
			bit(hasList, e.List.Len != 0) | bit(hasWant, e.Want != 0) | bit(hasGiven, e.Given != 0) | bit(hasArity, e.Arity != 0))
		if has&hasName != 0 {
			l.name(&e.Name)
		}
		if has&hasX != 0 {
			near(c, &e.X, ExprID(i))
			c.require(int(e.X) < len(l.f.Exprs))
		}
		if has&hasN != 0 {
			near(c, &e.N, lastN)
			c.require(!e.Op.namesDecl() || int(e.N) < len(l.f.Decls))
			lastN = e.N
		}
		if has&hasList != 0 {
			l.list(&e.List)
		}
		if has&hasWant != 0 {
			plain(c, &e.Want)
		}
		if has&hasArity != 0 {
			plain(c, &e.Arity)
		}
		if has&hasGiven != 0 {
			near(c, &e.Given, ExprID(i))
			c.require(int(e.Given) < len(l.f.Exprs))
		}
	}
}

func (l layout) operands() {
	for i := range l.f.Lists {
		operand := &l.f.Lists[i]
		l.expr(&operand.Expr)
		l.name(&operand.Name)
		plain(l.codec, &operand.Flags)
	}
}

func (l layout) sites() {
	c, f, before := l.codec, l.f, &Site{}
	for i := range sized(c, &f.Sites) {
		site := &f.Sites[i]
		near(c, &site.Name, before.Name)
		near(c, &site.Expr, before.Expr)
		near(c, &site.Owner, before.Owner)
		near(c, &site.Line, before.Line)
		c.require(site.Name >= before.Name && int(site.Name) < len(f.Names) && int(site.Expr) < len(f.Exprs) && int(site.Owner) < len(f.Decls))
		l.name(&site.Alias)
		plain(c, &site.Use)
		plain(c, &site.Excuse)
		plain(c, &site.Guard)
		before = site
	}
}

func (l layout) open(o *Open) {
	l.expr(&o.Target)
	below(l.codec, &o.Scope, len(l.f.Decls))
	plain(l.codec, &o.Flags)
}

func (l layout) dynamic(d *Dynamic) {
	l.expr(&d.Receiver)
	l.string(&d.Prefix)
	l.string(&d.Suffix)
	l.string(&d.What)
	plain(l.codec, &d.Flags)
	l.place(&d.Owner, &d.Line)
}

func (l layout) entry(e *Entry) {
	below(l.codec, &e.Kind, int(EntryTask)+1)
	l.string(&e.Method)
	l.string(&e.Name)
	l.string(&e.Alias)
	plain(l.codec, &e.Traits)
	l.expr(&e.Handler)
	l.place(&e.Owner, &e.Line)
}

func (l layout) block(b *Block) {
	l.expr(&b.Func)
	l.span(&b.Span)
}
