package clang

import (
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

func mayBeStandard(name string) bool { return lateNames()[name] || reservedName.MatchString(name) }

// reservedName matches the functions that the C standard keeps for its string library.
var reservedName = lazy.Compile(`^(str|mem|wcs|wmem)[a-z]+(_[rsl])?$`)

// lateNames are what some C and C++ libraries lack, so that projects carry their own.
var lateNames = lang.WordSet(`
abs accept4 acosh aligned_alloc alphasort apply arc4random arc4random_buf arc4random_uniform as_const asctime_r asinh asprintf
atanh atoll basename bcopy be64toh begin bit_cast bzero cbrt clamp clearenv clock_gettime close_range closefrom copy_file_range
copysign ctime_r daemon data dirname dprintf dup3 empty end erase erase_if erf erfc err errx exchange exp10 exp2 explicit_bzero
expm1 fdatasync ffs ffsl flock fls fma fmax fmaxf fmemopen fmin fminf fnmatch freeaddrinfo fseeko fsync ftello ftruncate gcd
getaddrinfo getdelim getentropy getifaddrs getline getnameinfo getopt getopt_long getpagesize getprogname getrandom getsubopt
gettid gettimeofday glob gmtime_r htobe64 htole32 htonll hypot inet_aton inet_ntop inet_pton invoke isascii isblank isfinite isinf
isnan lcm le32toh lgamma llabs llround localtime_r log1p log2 log2f lrint lround make_unique memfd_create mkdtemp mkostemp mkstemp
mkstemps nanosleep nextafter ntohll open_memstream openat pidfd_open pipe2 poll posix_fallocate posix_memalign ppoll pread preadv
pselect putenv pwrite pwritev qsort_r readv reallocarray realpath recallocarray renameat2 rint round roundf scandir secure_getenv
setenv setproctitle setprogname signbit sincos size sleep snprintf ssize static_assert statx stpcpy stpncpy swap tgamma timegm
timespec_get to_string to_underlying trunc unreachable unsetenv usleep vasprintf vdprintf vsnprintf warn warnx writev`)
