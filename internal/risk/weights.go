package risk

// Fitted returns the model that reviews use.
func Fitted() Model {
	return Model{
		Weights: map[string]float64{"size": 0.8, "complexity": 0.3, "callers": 0.1, "public_api": 0.3, "flows": 0.1, "tests": 0.1, "sensitive": 0.3, "peripheral": 1},
		Slope:   1, Offset: -3,
	}
}
