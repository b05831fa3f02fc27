package cli

import (
	"errors"
	"os"
	"runtime"
	"runtime/pprof"
)

// profiled runs work, and writes pprof profiles to the files that ZEROPROOF_CPU_PROFILE and ZEROPROOF_MEMORY_PROFILE name.
func (p *program) profiled(work func() error) (err error) {
	if name := p.Getenv("ZEROPROOF_CPU_PROFILE"); name != "" {
		file, createErr := os.Create(name)
		if createErr != nil {
			return createErr
		}
		defer func() { pprof.StopCPUProfile(); err = errors.Join(err, file.Close()) }()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
	}
	if name := p.Getenv("ZEROPROOF_MEMORY_PROFILE"); name != "" {
		file, createErr := os.Create(name)
		if createErr != nil {
			return createErr
		}
		defer func() {
			runtime.GC() // The profile holds only what the last collection saw.
			err = errors.Join(err, pprof.WriteHeapProfile(file), file.Close())
		}()
	}
	return work()
}
