package facts

import (
	"errors"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// fill sets every field, however deep, so that one added to the model and not to the layout fails the round trip.
// Tables get three rows and numbers are 1, which keeps every index valid.
func fill(value reflect.Value) {
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			fill(value.Field(i))
		}
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 3, 3))
		for i := range 3 {
			fill(value.Index(i))
		}
	case reflect.String:
		value.SetString("naïve")
	case reflect.Bool:
		value.SetBool(true)
	default:
		value.SetUint(1)
	}
}

func fullFile() *File {
	f := &File{}
	fill(reflect.ValueOf(f).Elem())
	f.Decls[0].Parent, f.Decls[1].Parent = 0, 0
	f.Decls[1].Line, f.Decls[1].BodyHash, f.Sites[1].Line = 1<<32-1, 0xdeadbeef, 70000
	return f
}

func roundTrip[T any](t *testing.T, want *T, encode func(*T) ([]byte, error), decode func([]byte) (*T, error)) {
	t.Helper()
	data, err := encode(want)
	if err != nil {
		t.Fatal(err)
	}
	for length := range data {
		if _, err := decode(data[:length]); !errors.Is(err, ErrInvalid) {
			t.Fatalf("the first %d of %d bytes gave %v", length, len(data), err)
		}
	}
	got, err := decode(data)
	clear(data)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v; every field must be listed in encode.go:\n%s", err, diff)
	}
}

func TestEveryFieldIsStored(t *testing.T) {
	roundTrip(t, fullFile(), Encode, Decode)
	summary := &Summary{}
	fill(reflect.ValueOf(summary).Elem())
	roundTrip(t, summary, EncodeSummary, DecodeSummary)
}

func TestEncodeRefusesStrayIndexes(t *testing.T) {
	for name, spoil := range map[string]func(*File){
		"own parent": func(f *File) { f.Decls[2].Parent = 2 },
		"list":       func(f *File) { f.Decls[1].Params = List{Start: 1<<32 - 1, Len: 2} },
		"operand":    func(f *File) { f.Exprs[1].X = 3 },
		"decl":       func(f *File) { f.Exprs[1] = Expr{Op: OpDecl, N: 3} },
		"site order": func(f *File) { f.Sites[2].Name = 0 },
		"no names":   func(f *File) { f.Names = nil },
	} {
		f := fullFile()
		spoil(f)
		if _, err := Encode(f); !errors.Is(err, ErrInvalid) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	body, _ := Encode(fullFile())
	summary, _ := EncodeSummary(Summarize(fullFile()))
	f.Add(body)
	f.Add(summary)
	f.Fuzz(func(t *testing.T, data []byte) {
		if summary, err := DecodeSummary(data); err == nil {
			roundTrip(t, summary, EncodeSummary, DecodeSummary)
		}
		if file, err := Decode(data); err == nil {
			Summarize(file)
			for _, e := range file.Exprs {
				_, _, _ = file.Name(e.Name), file.Exprs[e.X], file.Operands(e.List)
			}
			roundTrip(t, file, Encode, Decode)
		}
	})
}
