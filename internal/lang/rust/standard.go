package rust

import (
	_ "embed"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// inPrelude holds the names that need no `use`, in any edition.
var inPrelude = lang.WordSet(`
	bool char f16 f32 f64 f128 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize proc_macro test
	AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Clone Copy Default DoubleEndedIterator Drop Eq ExactSizeIterator Extend Fn FnMut FnOnce
	From FromIterator Future Into IntoFuture IntoIterator Iterator Ord PartialEq PartialOrd Send Sized Sync ToOwned ToString
	TryFrom TryInto Unpin align_of align_of_val size_of size_of_val`)

// standardModules are those whose `use` is easily forgotten, and that hardly name a crate.
var standardModules = lang.WordSet(`cmp env fmt fs io iter mem process ptr slice thread`)

//go:embed methods.txt
var methodNames string

// standardMethods holds those of the standard library's traits, slices and str, and of the derives in keepsItem.
var standardMethods = lang.WordSet(methodNames + " deserialize deserialize_in_place serialize")

// declaresWhatItSpells holds the macros that add no name to a scope but those that the extractor reads in their arguments.
var declaresWhatItSpells = lang.WordSet(`
	cfg_if cfg_select column compile_error concat env file include_bytes include_str lazy_static line module_path option_env stringify`)

// keepsItem holds the last names of the attributes and derives that add no name of their own, and change no parameters.
var keepsItem = lang.WordSet(`
	Clone Copy Debug Default Deserialize Eq Error Hash Ord PartialEq PartialOrd Serialize
	async_trait bench default error from instrument main serde skip source test`)
