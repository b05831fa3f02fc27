package query_test

import "github.com/zeroproof/zeroproof/internal/testkit/gittest"

func dialects() map[string]*dialect {
	return map[string]*dialect{
		"go": &goDialect, "python": &pythonDialect, "typescript": &typeScriptDialect, "java": &javaDialect, "kotlin": &kotlinDialect,
		"csharp": &cSharpDialect, "php": &phpDialect, "ruby": &rubyDialect, "rust": &rustDialect, "c": &cDialect, "cpp": &cppDialect,
		"swift": &swiftDialect, "scala": &scalaDialect, "elixir": &elixirDialect, "lua": &luaDialect, "groovy": &groovyDialect,
		"shell": &shellDialect,
	}
}

var goDialect = dialect{
	others: gittest.Files{"go.mod": "module example.com/p\n", "m0/m_test.go": "package m0\nfunc TestIt(t *testing.T) { Do0() }\n"},
	path:   "MOD/m.go", header: "package MOD\nimport \"reflect\"\n", imports: "import \"example.com/p/MOD\"\n",
	function: "func NAME() {\nBODY}\n", method: "func (*Box) NAME() {\nBODY}\n", indent: "\t",
	classStart: "type Box struct{}\nfunc Make() *Box { return nil }\n",
	toFunction: []way{{"MOD.NAME()", true}, {"defer func() { MOD.NAME() }()", true}, {"{ f := MOD.NAME; f() }", false}},
	toMethod: []way{
		{"MOD.Make().NAME()", true},
		{"for _, b := range []*MOD.Box{} { b.NAME() }", true},
		{"{ var i interface{ NAME() } = &MOD.Box{}; i.NAME() }", true},
		{"{ b := struct{ *MOD.Box }{}; b.NAME() }", true},
		{"{ f := new(MOD.Box).NAME; f() }", false},
		{`reflect.ValueOf(MOD.Make()).MethodByName("NAME").Call(nil)`, false},
	},
}

var pythonDialect = dialect{
	others: gittest.Files{"p/__init__.py": "", "tests/test_it.py": "from p import m0\ndef test_it():\n    m0.Do0()\n"},
	path:   "p/MOD.py", imports: "from . import MOD\n",
	function: "def NAME():\nBODY        pass\n", method: "    def NAME(self):\nBODY        pass\n", indent: "        ",
	classStart: "def make():\n    return Box()\nclass Box:\n",
	toFunction: []way{
		{"MOD.NAME()", true}, {"from p.MOD import NAME as MOD_SLOT; MOD_SLOT()", true},
		{"map(MOD.NAME, [])", false}, {`getattr(MOD, "Do" + str(SLOT))()`, false},
	},
	toMethod: []way{
		{"MOD.make().NAME()", true}, {"[b.NAME() for b in [MOD.Box()]]", true},
		{"(lambda b: b.NAME())(MOD.Box())", false}, {`getattr(MOD.Box(), f"Act{SLOT}")()`, false},
	},
}

var typeScriptDialect = dialect{
	others: gittest.Files{"src/m0.test.ts": "import * as m0 from \"./m0\";\nit(\"runs\", () => { m0.Do0(); });\n"},
	path:   "src/MOD.ts", imports: "import * as MOD from \"./MOD\";\n",
	function: "export function NAME() {\nBODY}\n", method: "  NAME() {\nBODY  }\n", indent: "    ",
	classStart: "export const make = () => new Box();\nexport class Box {\n", classEnd: "}\n",
	toFunction: []way{
		{"MOD.NAME();", true}, {"{ const { NAME: renamed } = MOD; renamed(); }", true},
		{"setTimeout(MOD.NAME);", false}, {"MOD[`Do${SLOT}`]();", false},
	},
	toMethod: []way{
		{"MOD.make().NAME();", true}, {"{ const all: MOD.Box[] = []; all.forEach((b) => b.NAME()); }", true},
		{"((b: any) => b.NAME())(new MOD.Box());", false}, {`MOD.make()["Act" + SLOT]();`, false},
		{"{ class Other { NAME() {} } ((kind: typeof Other) => new kind().NAME())(MOD.Box); }", false},
	},
}

var javaDialect = dialect{
	others: gittest.Files{
		"src/test/java/m0/FnsTest.java": "package m0;\nimport org.junit.jupiter.api.Test;\nclass FnsTest { @Test void runs() { Fns.Do0(); } }\n",
	},
	path: "src/main/java/MOD/Fns.java", header: "package MOD;\n", functionsStart: "public class Fns {\n",
	function: "public static void NAME() {\nBODY}\n", method: "public void NAME() {\nBODY}\n",
	classStart: "public static Box make() { return new Box(); }\npublic static class Box {\n", classEnd: "}\n}\n",
	functionID: "Fns.NAME", methodID: "Fns.Box.NAME",
	toFunction: []way{
		{"MOD.Fns.NAME();", true}, {"{ Runnable r = () -> MOD.Fns.NAME(); r.run(); }", true},
		{"{ Runnable r = MOD.Fns::NAME; r.run(); }", false},
		{`try { MOD.Fns.class.getMethod("NAME").invoke(null); } catch (Exception e) {}`, false},
		{`try { Class.forName("MOD.Fns").getMethod("Do" + SLOT).invoke(null); } catch (Exception e) {}`, false},
	},
	toMethod: []way{
		{"MOD.Fns.make().NAME();", true}, {"for (var b : new MOD.Fns.Box[] {MOD.Fns.make()}) b.NAME();", true},
		{"{ Object o = MOD.Fns.make(); ((MOD.Fns.Box) o).NAME(); }", true}, {"new MOD.Fns.Box() { void go() { NAME(); } }.go();", false},
		{"java.util.stream.Stream.of(MOD.Fns.make()).forEach(b -> b.NAME());", false},
		{"{ Runnable r = MOD.Fns.make()::NAME; r.run(); }", false},
		{`try { Object o = MOD.Fns.make(); o.getClass().getMethod("Act" + SLOT).invoke(o); } catch (Exception e) {}`, false},
	},
}

var kotlinDialect = dialect{
	others: gittest.Files{
		"src/test/kotlin/m0/FnsTest.kt": "package m0\nimport kotlin.test.Test\nclass FnsTest {\n@Test fun runs() { Do0() }\n}\n",
	},
	path: "src/main/kotlin/MOD/Fns.kt", header: "package MOD\n", imports: "import MOD.Box as MOD_Box\n",
	function: "fun NAME() {\nBODY}\n", method: "fun NAME() {\nBODY}\n",
	classStart: "fun make() = Box()\nclass Box {\n", classEnd: "}\n",
	toFunction: []way{
		{"MOD.NAME()", true}, {"run { MOD.NAME() }", true},
		{`Class.forName("MOD.FnsKt").getMethod("NAME").invoke(null)`, false},
		{`Class.forName("MOD.FnsKt").getMethod("Do${SLOT}").invoke(null)`, false},
	},
	toMethod: []way{
		{"MOD.make().NAME()", true}, {"MOD_Box().apply { NAME() }", true}, {"with(MOD.make()) { NAME() }", true},
		{"listOf(MOD.Box()).forEach { it.NAME() }", true}, {"listOf(MOD.Box()).forEach(MOD_Box::NAME)", false},
		{`MOD.Box::class.members.first { it.name == "Act" + SLOT }.call(MOD.make())`, false},
	},
}

var cSharpDialect = dialect{
	others: gittest.Files{"Tests/FnsTests.cs": "using Xunit;\npublic class FnsTests { [Fact] public void Runs() { m0.Fns.Do0(); } }\n"},
	path:   "MOD/Fns.cs", header: "using System;\nusing System.Collections.Generic;\n",
	functionsStart: "namespace MOD;\npublic class Fns {\n", functionID: "Fns.NAME",
	function: "public static void NAME() {\nBODY}\n", method: "public void NAME() {\nBODY}\n",
	classStart: "public static Box Make() => new Box();\n}\npublic class Box {\n", classEnd: "}\n",
	toFunction: []way{
		{"MOD.Fns.NAME();", true}, {"{ Action a = () => global::MOD.Fns.NAME(); a(); }", true},
		{"{ Action a = MOD.Fns.NAME; a(); }", false},
		{"typeof(MOD.Fns).GetMethod(nameof(MOD.Fns.NAME)).Invoke(null, null);", false},
		{`typeof(MOD.Fns).GetMethod($"Do{SLOT}").Invoke(null, null);`, false},
	},
	toMethod: []way{
		{"MOD.Fns.Make()?.NAME();", true}, {"foreach (var b in new List<MOD.Box> { new() }) b.NAME();", true},
		{"{ object o = new MOD.Box(); if (o is MOD.Box b) b.NAME(); }", true},
		{"{ dynamic d = new MOD.Box(); d.NAME(); }", false}, {"new Action(MOD.Fns.Make().NAME)();", false},
		{`{ object o = new MOD.Box(); o.GetType().GetMethod("Act" + SLOT).Invoke(o, null); }`, false},
	},
}

var phpDialect = dialect{
	others: gittest.Files{
		"tests/FnsTest.php": "<?php\nrequire __DIR__ . '/../src/m0.php';\n" +
			"class FnsTest extends \\PHPUnit\\Framework\\TestCase { public function testRuns() { \\m0\\Do0(); } }\n",
	},
	path: "src/MOD.php", header: "<?php\nnamespace MOD;\n", imports: "require_once __DIR__ . '/MOD.php';\n",
	function: "function NAME() {\nBODY}\n", method: "public function NAME() {\nBODY}\n",
	classStart: "function make(): Box { return new Box(); }\nclass Box {\n", classEnd: "}\n",
	toFunction: []way{
		{`\MOD\NAME();`, true}, {`(fn() => \MOD\NAME())();`, true}, {`$f = \MOD\NAME(...); $f();`, false},
		{`$name = 'MOD\Do' . SLOT; $name();`, false}, {`call_user_func('MOD\NAME');`, false},
	},
	toMethod: []way{
		{`\MOD\make()?->NAME();`, true}, {`(new \MOD\Box())->NAME();`, true}, {`(fn($b) => $b->NAME())(\MOD\make());`, false},
		{`call_user_func([\MOD\make(), 'NAME']);`, false}, {`\MOD\make()->{'Act' . SLOT}();`, false},
		{`(new \ReflectionMethod(\MOD\Box::class, 'Act' . SLOT))->invoke(\MOD\make());`, false},
	},
}

var rubyDialect = dialect{
	others: gittest.Files{
		"test/m0_test.rb": "require_relative '../lib/m0'\nclass RunTest < Minitest::Test\ndef test_runs\nP_m0.Do0\nend\nend\n",
	},
	path: "lib/MOD.rb", imports: "require_relative 'MOD'\n", functionsStart: "module P_MOD\n",
	function: "def self.NAME\nBODYend\n", method: "def NAME\nBODYend\n", functionID: "P_MOD.NAME",
	classStart: "def self.make = Box.new\nclass Box\n", classEnd: "end\nend\n",
	toFunction: []way{
		{"P_MOD.NAME", true}, {"1.times { ::P_MOD::NAME() }", true},
		{`P_MOD.public_send("Do#{SLOT}")`, false}, {"P_MOD.method(:NAME).call", false}, {"P_MOD.method(:NAME).call", false},
		{"P_MOD.instance_eval { NAME() }", false}, {"P_MOD.class_exec { NAME() }", false},
	},
	toMethod: []way{
		{"P_MOD::Box.new.NAME", true}, {"P_MOD.make&.NAME", true}, {"->(b) { b.NAME }.call(P_MOD.make)", false},
		{"[P_MOD.make].each(&:NAME)", false}, {"P_MOD.make.send(:NAME)", false}, {`P_MOD.make.send("Act" + SLOT.to_s)`, false},
		{"P_MOD.make.instance_exec { NAME() }", false}, {"[:NAME].each { |name| [P_MOD.make].first.send(name) }", false},
	},
}

var rustDialect = dialect{
	others: gittest.Files{
		"Cargo.toml": "[package]\nname = \"p\"\nedition = \"2021\"\n",
		"src/lib.rs": "macro_rules! call { ($f:path) => { $f() }; ($on:expr, $m:ident) => { $on.$m() }; }\n" +
			"mod m0;\nmod m1;\nmod m2;\n#[test]\nfn runs() { m0::Do0(); }\n",
	},
	path: "src/MOD.rs", imports: "use crate::MOD;\n",
	function: "pub fn NAME() {\nBODY}\n", method: "pub fn NAME(&self) {\nBODY}\n",
	classStart: "pub struct Box;\npub fn make() -> Box { Box }\nimpl Box {\n", classEnd: "}\n",
	toFunction: []way{
		{"MOD::NAME();", true}, {"{ use super::MOD::NAME as renamed; renamed(); }", true},
		{"{ let f: fn() = MOD::NAME; f(); }", false}, {`println!("{:?}", MOD::NAME());`, false}, {"call!(MOD::NAME);", false},
	},
	toMethod: []way{
		{"MOD::make().NAME();", true}, {"MOD::Box::NAME(&MOD::Box);", true}, {"if let Some(b) = Some(MOD::make()) { b.NAME(); }", true},
		{"std::rc::Rc::new(MOD::make()).NAME();", false}, {"[MOD::make()].iter().for_each(MOD::Box::NAME);", false},
		{"call!(MOD::make(), NAME);", false},
	},
}

// C has one namespace, so a function's name holds its module's. Static functions in a table stand for methods.
var cDialect = dialect{
	others: gittest.Files{
		"src/all.h": "#define GLUE(a, b) a##b\n" +
			"#define CALL(f) f()\n" +
			"struct box { void (*act0)(void), (*act1)(void), (*act2)(void), (*act3)(void), (*act4)(void); };\n" +
			"extern const struct box m0_box, m1_box, m2_box;\n" +
			"void m0_Do0(void);\n",
		"tests/test_it.c": "#include \"../src/all.h\"\nint main(void) { m0_Do0(); return 0; }\n",
	},
	path: "src/MOD.c", header: "#include <dlfcn.h>\n#include \"all.h\"\n",
	imports:  "void MOD_Do0(void), MOD_Do1(void), MOD_Do2(void), MOD_Do3(void), MOD_Do4(void);\n",
	function: "void MOD_NAME(void) {\nBODY}\n", method: "static void NAME(void) {\nBODY}\n", functionID: "MOD_NAME", methodID: "NAME",
	classEnd: "const struct box MOD_box = {Act0, Act1, .act2 = Act2, &Act3, Act4};\n",
	toFunction: []way{
		{"MOD_NAME();", true}, {"{ extern void MOD_NAME(void); MOD_NAME(); }", true}, {"{ void (*f)(void) = &MOD_NAME; f(); }", false},
		{"{ int MOD_NAME = 0; { extern void MOD_NAME(void); MOD_NAME(); } }", true},
		{"CALL(MOD_NAME);", false}, {"GLUE(MOD_Do, SLOT)();", false}, {`((void (*)(void))dlsym(RTLD_DEFAULT, "MOD_NAME"))();`, false},
	},
	toMethod: []way{{"MOD_box.actSLOT();", false}, {"{ const struct box *b = &MOD_box; (*b->actSLOT)(); }", false}},
}

var cppDialect = dialect{
	others: gittest.Files{
		"src/apply.hpp":     "#pragma once\n#include <functional>\n#include <memory>\n#define ACT(on, n) on.Act##n()\n",
		"tests/m0_test.cpp": "#include <gtest/gtest.h>\n#include \"../src/m0.hpp\"\nTEST(Fns, Runs) { m0::Do0(); }\n",
	},
	path: "src/MOD.hpp", header: "#pragma once\n#include \"apply.hpp\"\n", imports: "#include \"MOD.hpp\"\n",
	functionsStart: "namespace MOD {\n", function: "inline void NAME() {\nBODY}\n", method: "void NAME() {\nBODY}\n",
	classStart: "struct Box {\n", classEnd: "};\ninline Box make() { return {}; }\n}\n",
	toFunction: []way{
		{"MOD::NAME();", true}, {"{ using MOD::NAME; NAME(); }", true}, {"{ namespace other = MOD; other::NAME(); }", true},
		{"std::function<void()>{MOD::NAME}();", false},
	},
	toMethod: []way{
		{"MOD::make().NAME();", true}, {"{ auto b = std::make_unique<MOD::Box>(); b->NAME(); }", true},
		{"[](auto b) { b.NAME(); }(MOD::make());", false}, {"{ auto p = &MOD::Box::NAME; (MOD::make().*p)(); }", false},
		{"ACT(MOD::make(), SLOT);", false},
	},
}
