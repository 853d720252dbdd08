package machinestore

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/snapshot"
)

func TestAMachineComesBackAsItWas(t *testing.T) {
	store, state := Store{t.TempDir()}, &snapshot.Snapshot{TState: 1234}
	state.RAM[77] = 9
	want := Machine{
		ID: NewID(), Version: Version, Time: time.Unix(1e9, 0).UTC(), Name: "añejo.tap", ROM: "builtin", Tapes: []string{"/a.tap"}, Block: 3,
		Story: []Turn{{Input: "n", Text: "A hall.", From: 1, Rooms: []uint16{2}}},
	}
	require.NoError(t, store.Write(want, state))
	got, gotState, err := store.Read(want.ID)
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.Equal(t, state, gotState)
}

func TestPruningSparesTheEditorQuickSavesAndWhatItCannotRead(t *testing.T) {
	store := Store{t.TempDir()}
	add := func(id string, age int, editor bool) {
		require.NoError(t, store.Write(Machine{ID: id, Time: time.Unix(int64(1000-age), 0), Editor: editor}, new(snapshot.Snapshot)))
	}
	for age := range MaxMachines + 2 {
		add(fmt.Sprint("game", age), age, false)
	}
	add("editor", 900, true)
	add(QuickID("a", 0), 900, false)
	require.NoError(t, os.WriteFile(store.notesPath("future"), []byte(`{"version": 2, "name": {}}`), 0o600))
	store.Prune()

	list := store.List()
	require.Len(t, list, MaxMachines+1)
	assert.Equal(t, "game0", list[0].ID)
	assert.Equal(t, "editor", list[MaxMachines].ID)
	assert.NoFileExists(t, store.SnapshotPath(fmt.Sprint("game", MaxMachines)))
	assert.True(t, store.Has(QuickID("a", 0)))
	_, _, err := store.Read("future")
	assert.ErrorContains(t, err, "future.json: it is of version 2, and this zxgac reads version 1")
}

func TestManySittingsAtOneAdventureDoNotPushOutAnother(t *testing.T) {
	store := Store{t.TempDir()}
	clock := time.Unix(1e9, 0)
	add := func(m Machine) {
		clock = clock.Add(time.Minute)
		m.Version = Version
		m.Time = clock
		notes, err := json.Marshal(m)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(store.notesPath(m.ID), notes, 0o600))
	}
	add(Machine{ID: "old game"})
	add(Machine{ID: "old editor", Editor: true})
	add(Machine{ID: "just resumed", Editor: true})
	for i := range MaxBackups + 5 {
		add(Machine{ID: fmt.Sprint("sitting", i), From: fmt.Sprint("sitting", i-1), Editor: true})
		add(Machine{ID: fmt.Sprint("backup", i), Editor: true, Backup: true})
		add(Machine{ID: QuickID("game", i)})
	}
	add(Machine{ID: "latest", From: "just resumed", Editor: true})
	store.Prune()

	assert.Len(t, store.List(), 4+MaxResumed+MaxBackups)
	assert.Len(t, store.ids(true), MaxQuickSaves)
	for _, id := range []string{"old game", "old editor", "just resumed", "latest", "backup5"} {
		assert.True(t, store.Has(id), id)
	}
	assert.False(t, store.Has("backup4"))
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"version":1,"name":"a","story":[{"text":"b","rooms":[1]}]}`))
	f.Add([]byte(`{"version":1,"story":[{"rooms":[70000]}]}`))
	f.Add([]byte(`null`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := decode(data); err == nil {
			assert.Equal(t, Version, m.Version)
		}
	})
}
