package parser

// A reading is valid source, with the outline of its statements.
type reading struct{ source, want string }

var operators = []reading{
	{"a + b * c - d", "Operation(- Operation(+ a Operation(* b c)) d)"},
	{"a || b && c == d", "Operation(|| a Operation(&& b Operation(== c d)))"},
	{"a ?: b to c..d", "Operation(?: a Call(Member(b to) [Operation(.. c d)]))"},
	{"a !in 0..<n", "Operation(!in a Operation(..< Int n))"},
	{"-a as? T ?: b", "Operation(?: TypeOperation(as? Operation(- a) T) b)"},
	{"a !is T && !isOpen", "Operation(&& TypeOperation(!is a T) Operation(! isOpen))"},
	{"a!!.b?.c++", "Operation(++ Member(Member(Operation(!! a) b) c))"},
	{"a[i, j] += b", "Operation(+= Index(a [i, j]) b)"},
	{"a >= b", "Operation(> a b)"},
}

var lineBreaks = []reading{
	{"a\n-b", "a; Operation(- b)"},
	{"(a\n-b)", "Operation(- a b)"},
	{"a\n(b)", "a; b"},
	{"a\n[b]", "a; Index([b])"},
	{"a\n.b\n?: c\n&& d", "Operation(&& Operation(?: Member(a b) c) d)"},
	{"a +\nb", "Operation(+ a b)"},
	{"f(x)\n{ y }", "Call(f [x, Argument(Lambda([y]) Trailing)])"},
	{"f({ a\nb })", "Call(f [Lambda([a, b])])"},
	{"return\na", "Jump(return); a"},
	{"a /* x /* y */ z */ + b // c", "Operation(+ a b)"},
	{"#!/usr/bin/env kotlin\na", "a"},
}

var calls = []reading{
	{"f<T>(x)", "Call(Applied(f [T]) [x])"},
	{"f<A<B>, *> { }", "Call(Applied(f [Segment(A [B]), *]) [Argument(Lambda() Trailing)])"},
	{"f<(A) -> B>()", "Call(Applied(f [Type([A] Result=B)]))"},
	{"f(a < b, c > d)", "Call(f [Operation(< a b), Operation(> c d)])"},
	{"f(name = a, *b,)", "Call(f [Argument(name a), Argument(b Spread)])"},
	{"f out@{ return@out a }", "Call(f [Argument(Lambda([Jump(return Label=out a)] Label=out) Trailing)])"},
	{"f { (a, b), c: T -> }", "Call(f [Argument(Lambda(HasArrow [Parts=[a, b], Variable(c T)]) Trailing)])"},
	{"f(::g, A::class, List<T>::size)", "Call(f [Reference(g), Reference(A class), Reference(Applied(List [T]) size)])"},
	{"super<A>.f(this@B)", "Call(Member(Self(super A) f) [Self(this Label=B)])"},
	{"`is open`(value, data)", "Call(is open [value, data])"},
	{"f(fun T.(a) = a)", "Call(f [Function(Receiver=T [a] a)])"},
}

var literals = []reading{
	{"f(1, 1L, 1u, 1UL, 3_000_000_000)", "Call(f [Int, Long, UInt, ULong, Long])"},
	{"f(1f, .5, 1e-3, 0xFE, 0xE-1)", "Call(f [Float, Double, Double, Int, Operation(- Int Int)])"},
	{`f('a', '\'', '"', true, null)`, "Call(f [Char, Char, Char, Boolean, Nothing])"},
	{"1.inc()", "Call(Member(Int inc))"},
	{`"a$b.c${d("e")}$this"`, "String([a, .c, , ] [b, Block([Call(d [String([e])])]), this])"},
	{`"\$a $1 // b"`, `String([\$a $1 // b])`},
	{`"""a\$b""""`, `String([a\, "] [b])`},
	{`$$"$a $$b"`, "String([$a , ] [b])"},
}

var control = []reading{
	{"if (a) b; else if (c) d else e", "If(a b Else=If(c d Else=e))"},
	{"if (a) { b -> c } else { d }", "If(a Lambda([c] HasArrow [b]) Else=Block([d]))"},
	{"when { a -> if (b) c\nelse -> d }", "When([WhenEntry([a] If(b c)), WhenEntry(d)])"},
	{
		"when (val a = b) { is T if c -> d; in e, f, -> g }",
		"When(Variable(a val) b [WhenEntry([TypeOperation(is T)] Guard=c d), WhenEntry([Operation(in e), f] g)])",
	},
	{"outer@ for ((a, b) in c) continue@outer", "Loop(Parts=[a, b] c Jump(continue Label=outer))"},
	{"do a() while (b); while (c);", "Loop(b Call(a) BodyFirst); Loop(c)"},
	{
		"try { a } catch (e: E) { throw e } finally { b }",
		"Try(Block([a]) Finally=Block([b]) [Lambda([Jump(throw e)] HasArrow [Variable(e E)])])",
	},
	{"f(a ?: return, b)", "Call(f [Operation(?: a Jump(return)), b])"},
}

var declarations = []reading{
	{"@A(x) data class B(val c: C = d)", "Class(B data class [Annotation(A [x])] Function([Variable(c val C Default=d)]))"},
	{"class A private constructor() : B(c), D by e { }", "Class(A class Function(private) [Base(B Constructed [c]), Base(D Delegate=e)])"},
	{"class A<out T> where T : B", "Class(A class TypeParameters=[Variable(T out)] Constraints=[Variable(T B)])"},
	{"class A { init { b }; constructor() : this(c) }", "Class(A class [Block([b]), Function(constructor constructor Call(this [c]))])"},
	{"class A { companion object\nfun b() }", "Class(A class [Class(Companion companion object), Function(b)])"},
	{
		"enum class A { B(c) { fun d() }, E, ; val f = g }",
		"Class(A enum class [EnumEntry(B [c] [Function(d)]), EnumEntry(E)] [Property(f val Default=g)])",
	},
	{"fun interface A", "Class(A fun interface)"},
	{"val a = object : B {}", "Property(a val Default=Class(object [B]))"},
	{
		"fun <T> a.B<T>?.c(vararg d: T): E",
		"Function(c TypeParameters=[T] Receiver=Type(a.Segment(B [T]) Nullable) [Variable(d vararg T)] Result=E)",
	},
	{"fun (() -> A).b() {}", "Function(b Receiver=Result=A Block())"},
	{"context(a: A) fun b()", "Function(b Context=[Variable(a A)])"},
	{"var A.b: C\n  get() = d\n  private set(e) {}", "Property(b var C Receiver=A Function(get d) Function(set private [e] Block()))"},
	{"fun a() { val b = c\nget(d) }", "Function(a Block([Property(b val Default=c), Call(get [d])]))"},
	{"val a by lazy { b }", "Property(a val Delegate=Call(lazy [Argument(Lambda([b]) Trailing)]))"},
	{"val (a, b) = c", "Property(val Default=c Parts=[a, b])"},
	{"val a: List<B>= c", "Property(a val Segment(List [B]) Default=c)"},
	{"val a: (suspend B.(c: C) -> D)?", "Property(a val Type(Receiver=B [C] Result=D Nullable))"},
	{"@get:[A B] val c: @D (E) -> F", "Property(c val [Annotation(A), Annotation(B)] Type([Annotation(D)] [E] Result=F))"},
	{"typealias A<T> = B<in T>", "TypeAlias(A TypeParameters=[T] Segment(B [T]))"},
}
