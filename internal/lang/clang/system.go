package clang

import (
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// isSystemHeader recognises the headers of C, C++ and Unix, whose functions all meet mayBeSystemName.
func isSystemHeader(spec string) bool {
	name, isBracketed := strings.CutPrefix(strings.TrimSuffix(spec, ">"), "<")
	if folder, _, isNested := strings.Cut(name, "/"); isNested {
		return isBracketed && systemFolders()[folder]
	}
	isOfCpp := path.Ext(name) == "" && name == strings.ToLower(name)
	return isBracketed && (isOfCpp || name != "windows.h" && isStandardHeader(name) || systemHeaders()[strings.TrimSuffix(name, ".h")])
}

var systemFolders = lang.WordSet(`android arpa linux net netinet sys`)

var systemHeaders = lang.WordSet(`
complex dirent dlfcn endian err fenv fnmatch getopt glob grp inttypes iso646 langinfo libgen netdb paths pwd regex sched semaphore
setjmp spawn stdalign stdatomic stdbool stdnoreturn strings syslog termios threads uchar utime wchar wctype`)

// mayBeSystemName is true of a single word in small letters, and of several that start as some of the system's do.
func mayBeSystemName(name string) bool {
	first, rest, isJoined := strings.Cut(name, "_")
	if !isJoined {
		return name == strings.ToLower(name)
	}
	const longestSuffix = 2 // As in localtime_r and fopen_s.
	return first == "" || len(rest) <= longestSuffix || strings.HasSuffix(name, "_unlocked") || systemPrefixes()[first]
}

var systemPrefixes = lang.WordSet(`
adjacent aio aligned all allocate android any arc4random as assert assoc at atomic back backtrace basic binary bind bit bsd bswap call
canonicalize cap clock close cmp cnd comp compare const construct copy count countl countr cpuset create current cyl default destroy
dl duration dynamic epoll equal error ether eventfd exception exclusive explicit extattr fanotify fetch file fill find fmaximum
fminimum for format forward from front fts gai generate get getopt gnu hard has holds iconv if in in6 inclusive inet inet6 inner
inotify inplace insert invoke io iopolicy is iter jail kevent kill last lexicographical lio login lower mac make malloc max mem memfd
min minmax mount move mq mtx name next none not notify nth ntp on open or partial partition pidfd pkey pointer pop port posix prev
proc process pthread push put quick random re read reinterpret remove replace resize rethrow reverse rotate sched search secure sem
set shift shm sleep sort sph stable static swap symlink sync system temp thrd throw time timed timer timerfd timespec timingsafe to
transform try tss tuple uninitialized unique upper va weakly`)
