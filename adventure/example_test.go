package adventure_test

import (
	"context"
	"fmt"
	"log"

	"github.com/zxgac/zxgac/adventure"
	"github.com/zxgac/zxgac/examples"
	"github.com/zxgac/zxgac/gac"
)

func lighthouse() *adventure.Game {
	game, err := adventure.OpenFS(context.Background(), examples.FS, "starter/game.adv", adventure.Options{ROM: adventure.Builtin})
	if err != nil {
		log.Fatal(err)
	}
	return game
}

func ExampleGame_Play() {
	game := lighthouse()
	engine, _, err := game.Play(adventure.Z80, 1)
	if err != nil {
		log.Fatal(err)
	}
	record, _ := engine.Input("north")
	kitchen, _ := game.Number(gac.RefRoom, "kitchen")
	fmt.Println(int(record.State.Room()) == kitchen, record.Fired)
	// Output: true []
}

func ExampleGame_Patch() {
	game := lighthouse()
	patched, _, err := game.Patch(context.Background(), adventure.Patch{Text: `message 240 "Well?"`})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(patched.Database().Message(gac.MessagePrompt).Text)
	tape, _ := patched.Build(adventure.Target{Name: "lighthouse.tzx"})
	fmt.Printf("%s\n", tape[:7])
	// Output:
	// Well?
	// ZXTape!
}

func ExampleGame_Solve() {
	commands, err := lighthouse().Solve(context.Background(), adventure.SolveOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(commands), "commands, and the second is", commands[1])
	// Output: 4 commands, and the second is get matches
}

func ExampleGame_Check() {
	game, err := adventure.Compile(context.Background(), "cell.adv", "room 1 \"A cell.\"\n  exit NORTH 2\n", adventure.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range game.Check() {
		if finding.Kind == "undefined-room" {
			fmt.Println(finding.File, finding.Line, finding.IsError)
		}
	}
	// Output: cell.adv 2 true
}
