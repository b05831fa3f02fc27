package tree

import (
	"path"
	"strings"
)

// IsInert reports whether no program could take a name of ours from a file, so that it is never searched for one.
func (f *File) IsInert() bool {
	name := strings.ToLower(path.Base(f.Path))
	return !f.Script && (IsProse(name) || IsMedia(name) || IsLockFile(name) || onlyDescribesCode(name))
}

// onlyDescribesCode recognises the files that list code or record its output, and never run any.
func onlyDescribesCode(name string) bool {
	switch path.Ext(name) {
	case ".snap", ".golden", ".log", ".patch", ".diff", ".sarif", ".lcov", ".css", ".scss", ".sass", ".less", ".styl":
		return true
	case ".map":
		return strings.Contains(strings.TrimSuffix(name, ".map"), ".") // app.js.map, but not a linker's exports.map
	}
	isIgnoreList := name[0] == '.' && strings.HasSuffix(name, "ignore")
	isGitSetting := strings.HasPrefix(name, ".git") && path.Ext(name) == name
	return isIgnoreList || name == "codeowners" || isGitSetting || strings.Contains(name, "baseline")
}

// IsProse takes a base name in lower case, as IsMedia and IsLockFile do.
func IsProse(name string) bool {
	extension := path.Ext(name)
	switch extension {
	case ".md", ".markdown", ".rst", ".adoc", ".asciidoc", ".text", ".rtf", ".tex", ".org", ".rdoc", ".pod", ".1",
		".po", ".pot", ".xlf", ".xliff":
		return true
	}
	return isDocument(strings.TrimSuffix(name, extension)) && isDocumentEnding(extension)
}

// IsMedia recognises pictures, sound, fonts, office documents and archives.
func IsMedia(name string) bool {
	switch path.Ext(name) {
	case ".pdf", ".doc", ".docx", ".ppt", ".pptx", ".xls", ".xlsx", ".odt", ".epub",
		".png", ".jpg", ".jpeg", ".gif", ".bmp", ".ico", ".icns", ".webp", ".avif", ".tif", ".tiff", ".psd", ".ai", ".eps", ".drawio",
		".mp3", ".mp4", ".wav", ".ogg", ".flac", ".webm", ".mov", ".avi", ".ttf", ".otf", ".woff", ".woff2", ".eot", ".sfd",
		".mo", ".zip", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".tar", ".parquet", ".npy":
		return true
	}
	return false
}

// IsLockFile recognises a package manager's record of versions.
func IsLockFile(name string) bool {
	switch name {
	case "go.sum", "go.work.sum", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json", "package.resolved":
		return true
	}
	extension := path.Ext(name)
	return extension == ".lock" || extension == ".lockb" || extension == ".lockfile"
}

func isDocument(stem string) bool {
	switch stem {
	case "readme", "license", "licence", "copying", "notice", "authors", "contributors", "maintainers",
		"changelog", "changes", "news", "patents":
		return true
	}
	return false
}

// isDocumentEnding tells COPYING.LESSER and README.de from license.bat and news.ejs.
func isDocumentEnding(extension string) bool {
	switch extension {
	case "", ".txt", ".old", ".textile", ".wiki", ".mkd", ".mdown",
		".mit", ".bsd", ".apache", ".apache2", ".gpl", ".lgpl", ".agpl", ".mpl", ".isc", ".lesser", ".lib", ".thirdparty",
		".en", ".de", ".fr", ".it", ".ja", ".ko", ".pt", ".zh", ".cn":
		return true
	}
	return false
}
