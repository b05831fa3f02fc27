package script

import (
	"path"
	"slices"
	"strings"
)

// platforms are those of React Native's bundler, and of those that copy it.
var platforms = []string{".native", ".ios", ".android", ".web", ".windows", ".macos"}

func platformFiles(file string) (variants []string) {
	stem := strings.TrimSuffix(file, path.Ext(file))
	stem = strings.TrimSuffix(stem, "/index")
	for _, platform := range platforms {
		for _, extension := range []string{".ts", ".tsx", ".js", ".jsx"} {
			variants = append(variants, stem+platform+extension, stem+"/index"+platform+extension)
		}
	}
	return variants
}

func isPlatformFile(file string) bool {
	return slices.Contains(platforms, path.Ext(strings.TrimSuffix(file, path.Ext(file))))
}
