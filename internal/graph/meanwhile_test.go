package graph

import "testing"

func TestAPanicOnTheOtherCoreReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "fault" {
			t.Errorf("the caller recovered %v", cause)
		}
	}()
	Meanwhile(func() { panic("fault") })()
}
