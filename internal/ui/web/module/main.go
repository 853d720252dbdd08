//go:build js && wasm

// Command module is the web page's WebAssembly. It gives package controller to the script, as the global object
// zxgac, which page/src/module.ts describes. An error crosses as an object with its text.
package main

import (
	"encoding/json"
	"syscall/js"

	"github.com/zxgac/zxgac/internal/ui/web/controller"
)

type arguments = []js.Value

func main() {
	exports := js.Global().Get("Object").New()
	export(exports, "open", func(args arguments) any { return open(exports, args[0], args[1], args[2].String()) })
	js.Global().Set("zxgac", exports)
	select {}
}

func open(exports, bundleData, storage js.Value, address string) error {
	bundle, err := controller.DecodeBundle(goBytes(bundleData))
	if err != nil {
		return err
	}
	host := controller.Host{Storage: browserStorage{storage}, Address: address, Seed: randomSeed, Now: now}
	c, err := controller.New(bundle, host)
	if err != nil {
		return err
	}
	for name, method := range methods(c) {
		export(exports, name, method)
	}
	return nil
}

func methods(c *controller.Controller) map[string]func(arguments) any {
	return map[string]func(arguments) any{
		"run":      func(args arguments) any { return c.Run(args[0].Int()) },
		"phase":    func(arguments) any { return string(c.Phase()) },
		"hurried":  func(arguments) any { return c.Hurried() },
		"begun":    func(arguments) any { return c.Begun() },
		"draft":    func(args arguments) any { c.Draft(args[0].String()); return nil },
		"enter":    func(args arguments) any { return c.Enter(args[0].String()) },
		"continue": func(arguments) any { c.Continue(); return nil },
		"undo":     func(arguments) any { return c.Undo() },
		"restart":  func(arguments) any { c.Restart(); return nil },

		"status":  func(arguments) any { return asObject(c.Status()) },
		"map":     func(arguments) any { return asObject(c.Map()) },
		"palette": func(arguments) any { return controller.Palette() },
		"picture": func(args arguments) any { return c.Picture(uint16(args[0].Int())) },
		"screen": func(arguments) any {
			if screen, changed := c.Screen(); changed {
				return screen
			}
			return nil
		},

		"saves":      func(arguments) any { return asObject(c.Saves()) },
		"save":       func(args arguments) any { return c.Save(args[0].String()) },
		"restore":    func(args arguments) any { return c.Restore(args[0].String()) },
		"delete":     func(args arguments) any { c.Delete(args[0].String()); return nil },
		"export":     func(args arguments) any { return orError(c.Export(args[0].String())) },
		"import":     func(args arguments) any { return c.Import(args[0].String(), goBytes(args[1])) },
		"maxUpload":  func(arguments) any { return controller.MaxUpload },
		"transcript": func(arguments) any { return c.Transcript() },
		"tape":       func(arguments) any { return c.Tape() },
	}
}

func export(exports js.Value, name string, method func(arguments) any) {
	exports.Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any { return toJS(method(args)) }))
}

func toJS(result any) any {
	switch result := result.(type) {
	case error:
		return map[string]any{"error": controller.Sentence(result)}
	case []byte:
		array := js.Global().Get("Uint8Array").New(len(result))
		js.CopyBytesToJS(array, result)
		return array
	case controller.Bitmap:
		var phases []any
		for _, pixels := range result.Phases {
			phases = append(phases, toJS(pixels))
		}
		return map[string]any{"width": result.Width, "height": result.Height, "phases": phases}
	}
	return result
}

func orError(result any, err error) any {
	if err != nil {
		return err
	}
	return result
}

func asObject(value any) any {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return js.Global().Get("JSON").Call("parse", string(text))
}

func goBytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func randomSeed() uint16 { return uint16(js.Global().Get("Math").Call("random").Float() * (1 << 16)) }

func now() int64 { return int64(js.Global().Get("Date").Call("now").Float()) }

// browserStorage is the script's SafeStorage.
type browserStorage struct{ object js.Value }

func (s browserStorage) Get(key string) string      { return s.object.Call("get", key).String() }
func (s browserStorage) Set(key, value string) bool { return s.object.Call("set", key, value).Truthy() }
func (s browserStorage) Remove(key string)          { s.object.Call("remove", key) }

func (s browserStorage) Keys() []string {
	array := s.object.Call("keys")
	keys := make([]string, array.Length())
	for i := range keys {
		keys[i] = array.Index(i).String()
	}
	return keys
}
