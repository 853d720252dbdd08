package live_test

import (
	"context"
	"fmt"
	"log"

	"github.com/zxgac/zxgac/adventure"
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/spectrum"
)

// loadGame returns a Spectrum with a small game in it.
func loadGame() *spectrum.Machine {
	game, err := adventure.Open(context.Background(), "testdata/lab.adv", adventure.Options{ROM: adventure.Builtin})
	if err != nil {
		log.Fatal(err)
	}
	machine, err := game.NewMachine()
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
