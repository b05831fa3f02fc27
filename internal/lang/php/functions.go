package php

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// mayBeLibraryFunction reports whether PHP, one of its extensions or a common framework may have a global function.
// Those with an underscore are known by their first word.
func mayBeLibraryFunction(name string) bool {
	name = strings.ToLower(name)
	first, _, hasParts := strings.Cut(name, "_")
	return plainFunctions()[name] || hasParts && (functionPrefixes()[first] || plainFunctions()[first]) ||
		strings.HasPrefix(name, "image") || strings.HasPrefix(name, "bc") || strings.HasPrefix(name, "gz") || strings.HasPrefix(name, "assert")
}

var functionPrefixes = lang.WordSet(`
add apache apc apcu array assert base base64 bind cal call chunk class cli connection convert count csrf ctype curl data database
date dba debug deflate delete disk dns do dom easter enchant enum error esc exif extension fastcgi file filter finfo forward ftp
func function gc get gmp grapheme has hash header headers highlight html htmlspecialchars http iconv idn ignore image imap in
inet inflate ini interface intl is iterator json key lang lcg ldap libxml locale mb md5 memory method mhash mime move msg mt
mysql mysqli net nl number numfmt ob object oci odbc opcache openssl output parse password pcntl pdo pg php posix preg print proc
property public quoted random readline realpath register resource restore sanitize secure sem session set sha1 shell shm shmop
show similar simplexml snmp socket sodium spl sqlsrv storage str stream strip substr sys the throw tidy time timezone to token
trait transliterator trigger unregister update user utf8 var version wp xdebug xml xmlwriter yaml zend zip zlib`)

var plainFunctions = lang.WordSet(`
abort acosh action addcslashes addslashes afterall aftereach app arsort asinh asort asset atan2 atanh basename beforeall
beforeeach bin2hex bindec bindtextdomain blank boolval broadcast cache chdir checkdate checkdnsrr chgrp chmod chown chroot
clearstatcache closedir closelog collect compact config constant context cookie count crc32 crypt current dataset dcgettext
dcngettext decbin dechex decoct decrypt defer define defined deg2rad describe dgettext dirname diskfreespace dispatch dngettext
doubleval empty encrypt escapeshellarg escapeshellcmd event expect explode expm1 extract fclose fdatasync fflush fgetc fgetcsv
fgets fileatime filectime filegroup fileinode filemtime fileowner fileperms filesize filetype filled floatval flock floor fluent
flush fnmatch fopen fpassthru fprintf fputcsv fputs fread frenchtojd fscanf fseek fsockopen fstat fsync ftell ftruncate fwrite
getcwd getdate getenv gethostbyaddr gethostbyname gethostbynamel gethostname getimagesize getimagesizefromstring getlastmod
getmxrr getmygid getmyinode getmypid getmyuid getopt getprotobyname getprotobynumber getrandmax getrusage getservbyname
getservbyport gettext gettimeofday gettype gmdate gmmktime gmstrftime gregoriantojd header hebrev hex2bin hexdec hrtime
htmlentities htmlspecialchars hypot iconv idate implode intdiv intval ip2long iptcembed iptcparse isset jddayofweek jdmonthname
jdtofrench jdtogregorian jdtojewish jdtojulian jdtounix jewishtojd juliantojd krsort ksort lcfirst lchgrp lchown levenshtein
linkinfo literal localeconv localtime log10 log1p logger long2ip lstat ltrim metaphone mhash microtime mkdir mktime natcasesort
natsort ngettext nl2br octdec opendir openlog optional passthru pathinfo pclose pfsockopen phpcredits phpinfo phpversion policy
popen printf putenv quotemeta rad2deg range rawurldecode rawurlencode readdir readfile readgzfile readline readlink realpath
redirect rename report request rescue reset resolve response retry rewind rewinddir rmdir round route rsort rtrim scandir
serialize session setcookie setlocale setrawcookie settype shuffle sizeof sleep soundex sprintf srand sscanf strcasecmp strchr
strcmp strcoll strcspn strftime stripcslashes stripos stripslashes stristr strlen strnatcasecmp strnatcmp strncasecmp strncmp
strpbrk strpos strptime strrchr strrev strripos strrpos strspn strstr strtok strtolower strtotime strtoupper strtr strval substr
symlink syslog system tempnam textdomain tmpfile today touch trans transform uasort ucfirst ucwords uksort umask uniqid unixtojd
unlink unpack unserialize unset urldecode urlencode usleep usort validator value vfprintf vprintf vsprintf wordwrap`)
