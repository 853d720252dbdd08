package gac_test

import (
	"fmt"
	"log"

	"github.com/zxgac/zxgac/gac"
)

func Example() {
	db := &gac.Database{
		Start:    1,
		Verbs:    []gac.Word{{Number: 1, Text: "WAVE"}},
		Rooms:    []gac.Room{{Number: 1, Text: "You are on a beach."}},
		Messages: []gac.Message{{Number: 1, Text: "Nobody waves back."}},
		// IF ( VERB 1 ) MESS 1 END
		Low: gac.Code{}.Push(1).Op(gac.OpVerb).Op(gac.OpIf).Push(1).Op(gac.OpMess).Op(gac.OpEnd),
	}
	data, err := db.Encode()
	if err != nil {
		log.Fatal(err)
	}
	if db, err = gac.Decode(data); err != nil {
		log.Fatal(err)
	}
	fmt.Println(db.Room(1).Text)
	for _, condition := range db.AllConditions() {
		fmt.Printf("%v: % X\n", condition.ID, []byte(condition.Code))
	}
	// Output:
	// You are on a beach.
	// low 1: 80 01 30 3E 80 01 16 3F
}
