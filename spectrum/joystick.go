package spectrum

import (
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/ula"
)

// KeyJoystick is a joystick interface that a program reads as keys.
type KeyJoystick uint8

// The interfaces, with their keys for left, right, up, down and fire.
const (
	NoKeyJoystick = KeyJoystick(snapshot.NoKeyJoystick)
	Sinclair1     = KeyJoystick(snapshot.Sinclair1) // 6 7 9 8 0
	Sinclair2     = KeyJoystick(snapshot.Sinclair2) // 1 2 4 3 5
	Cursor        = KeyJoystick(snapshot.Cursor)    // 5 8 7 6 0
)

// keysOfJoystick has each interface's keys in the order of the bits of a [Joystick].
var keysOfJoystick = map[KeyJoystick]string{Sinclair1: "76890", Sinclair2: "21345", Cursor: "85670"}

// keys returns the keys that the closed switches press.
func (k KeyJoystick) keys(joystick Joystick) ula.Keys {
	var keys ula.Keys
	for bit, key := range keysOfJoystick[k] {
		if joystick>>bit&1 != 0 {
			keys |= ula.KeysFor(key)
		}
	}
	return keys
}
