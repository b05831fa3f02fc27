package script

import (
	_ "embed"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// isCommonMember knows the methods of built-in objects, of Node and of the DOM that programs also like to define.
func isCommonMember(name string) bool { return commonMembers()[name] }

var commonMembers = lang.WordSet(`
	abort add addEventListener addListener all append appendChild apply arrayBuffer assign at bind blob blur bytes call cancel catch
	charAt clear click clone close concat connect contains create debug decode delete destroy digest disconnect dispatchEvent emit encode
	end endsWith enqueue entries error every exec fetch fill filter finally find findIndex flat flatMap flush focus forEach format formData
	from get getAll getAttribute getHeader getItem has hasOwnProperty includes indexOf info join json keys listen log map match next now off on
	once open parse pause pipe pop postMessage push read reduce reject remove removeAttribute removeChild removeEventListener
	removeHeader removeItem removeListener render repeat replace replaceAll reset resolve resume return reverse run search send set setAttribute
	setHeader setItem setTimeout shift slice some sort splice split start startsWith stop stringify substring test text then throw toJSON
	toLowerCase toString toUpperCase trim unshift update use valueOf values warn write writeHead`)

// isBuiltin knows the globals of the language, of browsers, of Node and of test runners.
func isBuiltin(name string) bool {
	isElement := (strings.HasPrefix(name, "HTML") || strings.HasPrefix(name, "SVG")) && strings.HasSuffix(name, "Element")
	return isElement || strings.HasPrefix(name, "DOM") || globals()[name]
}

var globals = lang.WordSet(`
	AbortController AbortSignal Array ArrayBuffer AsyncGenerator AsyncIterable AsyncIterator Awaited BigInt Blob Boolean Buffer Bun CloseEvent Comment
	CustomEvent DataView Date Deno Document Element Error ErrorEvent EvalError Event EventTarget Exclude Extract File FileReader Float32Array
	Float64Array FormData Function Generator HTMLElement Headers Image Infinity InstanceType Int32Array Intl IterableIterator JSON JSX KeyboardEvent
	Location Math MessageChannel MessageEvent MouseEvent NaN Node NodeJS NonNullable Notification Number Object Omit Parameters Partial Pick Proxy Range
	RangeError ReadableStream Readonly Record Reflect RegExp Request Required Response ReturnType Selection Storage String Symbol SyntaxError Text
	TextDecoder TextEncoder TransformStream TypeError URL URLSearchParams Uint16Array Uint32Array Uint8Array WeakRef WeakSet WebSocket Window Worker
	WritableStream __dirname __filename addEventListener after afterAll afterEach alert atob before beforeAll beforeEach btoa cancelAnimationFrame
	clearImmediate clearInterval clearTimeout confirm console crypto decodeURI decodeURIComponent describe document encodeURI encodeURIComponent escape eval
	expect fetch getComputedStyle global globalThis history isFinite isNaN it jest localStorage location module navigator parseFloat parseInt performance
	process prompt queueMicrotask removeEventListener requestAnimationFrame require self sessionStorage setImmediate setInterval setTimeout
	structuredClone test unescape vi window
	$bindable $effect $host $inspect $props defineEmits defineExpose defineModel defineOptions defineProps defineSlots withDefaults
	AggregateError AnimationEvent ArrayBufferLike ArrayBufferView ArrayLike AsyncDisposable AsyncIterableIterator Atomics Audio BigInt64Array BodyInit
	BroadcastChannel BufferSource Cache CanvasRenderingContext2D Capitalize ClipboardEvent CompositionEvent CompressionStream ConstructorParameters Crypto
	CryptoKey CSSStyleDeclaration DataTransfer Disposable DocumentFragment DragEvent ErrorOptions EventListener EventSource FileList FinalizationRegistry
	FocusEvent FontFace HeadersInit ImageData InputEvent Int16Array Int8Array IntersectionObserver IteratorResult JsonWebKey Lowercase MessagePort
	MutationObserver NodeList NoInfer OffscreenCanvas Path2D PointerEvent PromiseSettledResult PropertyDescriptor PropertyKey React ReferenceError
	RegExpExecArray RegExpMatchArray RequestInfo RequestInit ResizeObserver ResponseInit ShadowRoot SharedArrayBuffer SubmitEvent TemplateStringsArray ThisType
	TouchEvent TransitionEvent Uint8ClampedArray Uncapitalize Uppercase URIError WebAssembly WheelEvent XMLHttpRequest assert bigint caches close
	customElements define dispatchEvent expectTypeOf importScripts indexedDB matchMedia open postMessage requestIdleCallback screen scrollTo`)

// isPlatformName knows the rarer globals too, and those of only some hosts. Programs give many of these names to their own symbols.
func isPlatformName(name string) bool {
	return platformNames()[name] || platformPrefix.MatchString(name)
}

//go:embed platform_names.txt
var platformList string

var (
	platformNames  = lang.WordSet(platformList)
	platformPrefix = lazy.Compile(`^(HTML|SVG|DOM|CSS|RTC|GPU|IDB|XR|WebGL|WEBGL_|EXT_|OES_|GM_|USB|HID|MIDI|GL[a-z])`)
)
