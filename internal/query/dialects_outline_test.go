package query_test

import "github.com/zeroproof/zeroproof/internal/testkit/gittest"

// An outline has no types, so a way is written only where scopes alone bind it.

var swiftDialect = dialect{
	others: gittest.Files{"Tests/FnsTests.swift": "class FnsTests: XCTestCase {\nfunc testRuns() { Fns_m0.Do0() }\n}\n"},
	path:   "Sources/MOD.swift", functionsStart: "enum Fns_MOD {\n", functionID: "Fns_MOD.NAME", methodID: "Box_MOD.NAME",
	function: "static func NAME() {\nBODY}\n", method: "func NAME() {\nBODY}\n", classStart: "}\nclass Box_MOD {\n", classEnd: "}\n",
	toFunction: []way{{"Fns_MOD.NAME()", true}, {"queue.async { Fns_MOD.NAME() }", true}, {"run(Fns_MOD.NAME)", false}},
	toMethod: []way{
		{"Box_MOD().NAME()", false}, {"boxes.forEach { $0.NAME() }", false}, {`print("\(box?.NAME())")`, false},
	},
}

var scalaDialect = dialect{
	others: gittest.Files{"src/test/FnsSuite.scala": "class FnsSuite extends FunSuite {\ntest(\"runs\") { Fns_m0.Do0() }\n}\n"},
	path:   "src/main/MOD.scala", functionsStart: "object Fns_MOD {\n", functionID: "Fns_MOD.NAME", methodID: "Box_MOD.NAME",
	function: "def NAME(): Unit = {\nBODY}\n", method: "def NAME(): Unit = {\nBODY}\n", classStart: "}\nclass Box_MOD {\n", classEnd: "}\n",
	toFunction: []way{{"Fns_MOD.NAME()", true}, {"run(Fns_MOD.NAME _)", false}, {"locally { import Fns_MOD.{NAME => go}; go() }", false}},
	toMethod: []way{
		{"new Box_MOD().NAME()", false}, {"boxes.foreach(_.NAME())", false}, {`box.getClass.getMethod("Act" + SLOT).invoke(box)`, false},
	},
}

var elixirDialect = dialect{
	others: gittest.Files{"test/fns_test.exs": "defmodule FnsTest do\ntest \"runs\" do\nFns_m0.fDo0()\nend\nend\n"},
	path:   "lib/MOD.ex", functionsStart: "defmodule Fns_MOD do\n", functionID: "Fns_MOD.fNAME", methodID: "Box_MOD.fNAME",
	function: "def fNAME() do\nBODYend\n", method: "def fNAME(box) do\nBODYend\n",
	classStart: "end\ndefmodule Box_MOD do\n", classEnd: "end\n",
	toFunction: []way{
		{"Fns_MOD.fNAME()", true}, {"spawn(&Fns_MOD.fNAME/0)", false}, {"spawn(Fns_MOD, :fNAME, [])", false},
		{`apply(Fns_MOD, :"fDo#{SLOT}", [])`, false},
	},
	toMethod: []way{{"1 |> Box_MOD.fNAME", true}, {"module.fNAME(1)", false}, {"Library.start(Box_MOD)", false}},
}

var luaDialect = dialect{
	others: gittest.Files{"spec/fns_spec.lua": "local m0 = require \"m0\"\nit(\"runs\", function() m0.Do0() end)\n"},
	path:   "lua/MOD.lua", imports: "local MOD = require \"MOD\"\n", functionsStart: "local M = {}\n", functionID: "M.NAME",
	function: "function M.NAME()\nBODYend\n", method: "function Box:NAME()\nBODYend\n",
	classStart: "local Box = {}\nM.box = Box\n", classEnd: "return M\n",
	toFunction: []way{{"MOD.NAME()", true}, {"pcall(MOD.NAME)", false}, {`MOD["Do" .. SLOT]()`, false}},
	toMethod:   []way{{"MOD.box:NAME()", false}, {"for _, f in pairs(MOD.box) do f() end", false}},
	hasNoGaps:  true,
}

var groovyDialect = dialect{
	others: gittest.Files{"src/test/FnsSpec.groovy": "class FnsSpec extends Specification {\ndef \"runs\"() { expect: Fns_m0.Do0() }\n}\n"},
	path:   "src/main/MOD.groovy", functionsStart: "class Fns_MOD {\n", functionID: "Fns_MOD.NAME", methodID: "Box_MOD.NAME",
	function: "static void NAME() {\nBODY}\n", method: "def NAME() {\nBODY}\n", classStart: "}\nclass Box_MOD {\n", classEnd: "}\n",
	toFunction: []way{{"Fns_MOD.NAME()", true}, {"run(Fns_MOD.&NAME)", false}, {`Fns_MOD."Do${SLOT}"()`, false}},
	toMethod: []way{
		{"new Box_MOD().NAME()", false}, {"boxes*.NAME()", false}, {"box.with { NAME() }", false},
		{`box.invokeMethod("Act" + SLOT, null)`, false},
	},
}

var shellDialect = dialect{
	others: gittest.Files{"test/fns.bats": "load ../lib/m0.sh\n@test \"runs\" {\n  run m0_Do0\n}\n"},
	path:   "lib/MOD.sh", imports: ". \"$ROOT/lib/MOD.sh\"\n", functionID: "MOD_NAME", methodID: "MOD-NAME",
	function: "MOD_NAME() {\nBODY:\n}\n", method: "function MOD-NAME {\nBODY:\n}\n",
	toFunction: []way{{"MOD_NAME", true}, {`echo "$(MOD_NAME)"`, true}, {"trap MOD_NAME EXIT", false}, {`"MOD_Do$1"`, false}},
	toMethod:   []way{{"true | MOD-NAME", true}, {"trap 'cd /; MOD-NAME' EXIT", false}, {`eval "$1"`, false}},
}
