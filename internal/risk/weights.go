package risk

// Fitted returns the model that reviews use.
func Fitted() Model {
	return Model{
		Weights: map[string]float64{"size": 0.56, "complexity": 0.2, "rework": 0.35, "callers": 0.06, "public_api": 0.25, "flows": 0.25, "tests": 0.05, "sensitive": 0.2, "peripheral": 0.75},
		Slope:   1, Offset: -3.8,
	}
}
