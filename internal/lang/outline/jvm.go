package outline

// accessors matches getTotal, which Groovy, Kotlin and many libraries call for the property total.
const accessors = `^(?:get|set|is)[A-Z]`

var jvmFamilies = []string{"Java and Kotlin", "Scala", "Groovy"}

func markJUnit(d *declaration) {
	d.markTest(
		d.isMarked("Test", "ParameterizedTest", "RepeatedTest", "TestFactory"),
		d.isMarked("Before", "After", "BeforeEach", "AfterEach", "BeforeAll", "AfterAll", "BeforeClass", "AfterClass"),
		d.isMarked("Ignore", "Disabled"),
	)
}
