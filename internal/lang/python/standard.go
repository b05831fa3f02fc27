package python

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// isStandard reports whether a dotted name starts in the standard library.
func isStandard(spec string) bool {
	top, _, _ := strings.Cut(spec, ".")
	return standardModules()[top]
}

func isCommonMember(name string) bool { return isSpecial(name) || commonMembers()[name] }

var standardModules = lang.WordSet(`
__future__ _thread abc aifc annotationlib argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb
binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys
compileall compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses
datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp
fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib
heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3
linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing
netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools
pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc
pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors
shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants
sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile
telnetlib tempfile termios textwrap threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc
tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg
winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`)

// commonMembers are the attributes of the built-in types and of the standard library's everyday objects.
var commonMembers = lang.WordSet(`
absolute accept acquire add add_argument add_done_callback anchor append appendleft args as_integer_ratio as_posix
as_uri astimezone bind bit_count bit_length cancel cancelled capitalize casefold center chmod clear close closed
combine commit communicate conjugate connect copy count critical ctime cursor cwd daemon date day debug decode
denominator detach difference difference_update discard done drive dst empty encode encoding end endpos endswith error
errors exception execute executemany exists expand expandtabs expanduser extend extendleft fetchall fetchone fileno
find findall finditer flags flush fold format format_map from_bytes fromhex fromisocalendar fromisoformat fromkeys
fromordinal fromtimestamp full fullmatch get getName get_nowait getbuffer getvalue glob group groupdict groupindex
groups hardlink_to hex home hour ident imag index info insert intersection intersection_update isDaemon isSet
is_absolute is_alive is_block_device is_char_device is_dir is_fifo is_file is_integer is_mount is_relative_to
is_reserved is_set is_socket is_symlink isalnum isalpha isascii isatty isdecimal isdigit isdisjoint isidentifier
islower isnumeric isocalendar isoformat isoweekday isprintable isspace issubset issuperset istitle isupper items
iterdir join joinpath keys kill lastgroup lastindex lchmod line_buffering link_to listen ljust log lower lstat lstrip
maketrans map match max maxlen microsecond min minute mkdir month move_to_end name native_id newlines notify notifyAll
notify_all now numerator open owner parent parents parse_args partition parts pattern poll pop popitem popleft post patch pos put
put_nowait qsize re read read1 read_bytes read_text readable readinto readinto1 readline readlines readlink real recv
regs relative_to release remove removeprefix removesuffix rename replace resolution resolve result reverse rfind rglob
rindex rjust rmdir rollback root rotate rpartition rsplit rstrip run running samefile scanner search second seek
seekable send sendall set setDaemon setName set_exception set_result set_running_or_notify_cancel setdefault shutdown
sort span split splitlines start startswith stat stem strftime string strip strptime sub submit subn suffix suffixes
swapcase symlink_to symmetric_difference symmetric_difference_update task_done tell terminate throw time timestamp
timetuple timetz title to_bytes today toordinal touch translate truncate tzinfo tzname union unlink update upper
utcfromtimestamp utcnow utcoffset utctimetuple value values wait wait_for warning weekday with_name with_stem
with_suffix writable write write_bytes write_text writelines year zfill`)

// toolMethods are the special methods that ordinary code seldom sets off.
var toolMethods = lang.WordSet(`
__repr__ __dir__ __del__ __sizeof__ __reduce__ __reduce_ex__ __getstate__ __setstate__ __getnewargs__
__rich__ __rich_repr__ _repr_html_ _repr_pretty_ _repr_markdown_ _repr_latex_ _repr_svg_ _repr_png_`)

func isBuiltin(name string) bool { return builtins()[name] }

var builtins = lang.WordSet(`
ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError
BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError
ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception ExceptionGroup
False FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError
ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError
MemoryError ModuleNotFoundError NameError None NotADirectoryError NotImplemented NotImplementedError OSError
OverflowError PendingDeprecationWarning PermissionError ProcessLookupError PythonFinalizationError RecursionError
ReferenceError ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning
SystemError SystemExit TabError TimeoutError True TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError
UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning WindowsError ZeroDivisionError
__annotations__ __build_class__ __builtins__ __class__ __debug__ __doc__ __file__ __import__ __loader__ __module__
__name__ __package__ __path__ __qualname__ __spec__ abs aiter all anext any ascii bin bool breakpoint bytearray bytes
callable chr classmethod compile complex copyright credits delattr dict dir divmod enumerate eval exec exit filter
float format frozenset getattr globals hasattr hash help hex id input int isinstance issubclass iter len license list
locals map max memoryview min next object oct open ord pow print property quit range repr reveal_type reversed round
set setattr slice sorted staticmethod str sum super tuple type vars zip`)
