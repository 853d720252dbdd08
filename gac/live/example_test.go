package live_test

import (
	"context"
	"fmt"
	"log"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

// loadGame stands for any way of getting a game into a machine, such as Machine.Load or Machine.Restore.
func loadGame() *spectrum.Machine {
	game, err := host.OpenEngines(context.Background(), labPath, host.Options{ROM: roms.BuiltinName})
	if err != nil {
		log.Fatal(err)
	}
	machine, err := game.Machine()
	if err != nil {
		log.Fatal(err)
	}
	return machine
}

func ExampleEngine() {
	engine, err := live.NewEngine(loadGame())
	if err != nil {
		log.Fatal(err)
	}
	_, _ = engine.Restart(1)
	undo := engine.Checkpoint()
	record, _ := engine.Input("get lamp, north")
	fmt.Printf("%q\n", record.Text)
	fmt.Println(record.Fired, record.State.Carrying(1))

	undo()
	record, _ = engine.Input("look")
	fmt.Println(record.State.Room(), record.State.Carrying(1))
	// Output:
	// "\nDone.\n\nYou are in the yard.\nWell?"
	// [low 1] true
	// 1 false
}

func ExampleGame_Patch() {
	machine := loadGame()
	game, err := live.Find(machine)
	if err != nil {
		log.Fatal(err)
	}
	game.Observe(live.Events{Turn: func(r trace.Record) { fmt.Println(r.End, "in room", r.State.Room()) }})

	db, _ := game.Database()
	db.Message(240).Text = "Your wish?"
	if err := game.Pause(500); err != nil {
		log.Fatal(err)
	}
	if _, err := game.Patch(db, gac.PatchOptions{}); err != nil {
		log.Fatal(err)
	}
	machine.RunFrames(6000)
	fmt.Println(machine.Shows("Your wish?"))
	// Output:
	// prompt in room 1
	// true
}
