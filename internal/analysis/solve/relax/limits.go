package relax

// Limits of the work of building a model. Past one, the model proves nothing and guesses nothing.
const (
	maxFoldWork = 50_000_000
	maxSteps    = 100_000_000
	maxEdges    = 6_000_000
)

// The memory that each thing takes, with its share of the slack in slices and maps. Memory is counted and not measured,
// so that a model is the same on every machine.
const (
	nodeBytes    = 38
	edgeBytes    = 10
	patternBytes = 260
	choiceBytes  = 200 // with the copies that a solver makes

	// These are needed only while a model is built.
	entryBytes   = 30 // of a map with small keys
	valueBytes   = 110
	truthBytes   = 75
	residueBytes = 70
	pointerBytes = 8

	// For each node of a model while a Scope is made, and for each node of the Scope with one Estimator.
	scopingBytes   = 12
	scopeNodeBytes = 200
)

// Bytes returns the memory that the model takes.
func (m *Model) Bytes() int {
	return len(m.kinds)*nodeBytes + m.edges*edgeBytes + m.patternCount*patternBytes + m.choiceCount*choiceBytes
}

// OutOfMemory reports whether it was for want of memory that the model is not Complete.
func (m *Model) OutOfMemory() bool { return m.outOfMemory }

// ScopeBytes returns the most memory that it takes to make a Scope and an Estimator for it.
func (m *Model) ScopeBytes() int {
	return len(m.kinds)*scopingBytes + min(len(m.kinds), m.maxScopeNodes())*scopeNodeBytes
}

// maxPartBytes is for one Scope, or for working out the classes of one room: an eighth of what the model leaves.
func (m *Model) maxPartBytes() int { return (m.memory - m.Bytes()) / 8 }

func (m *Model) maxScopeNodes() int { return m.maxPartBytes() / scopeNodeBytes }

// workingBytes returns the memory that is freed once the model is built.
func (b *builder) workingBytes() int {
	return (len(b.shared)+len(b.ids))*entryBytes + (len(b.values)+len(b.effects))*valueBytes + len(b.truths)*truthBytes +
		len(b.residues)*residueBytes + len(b.blocking)*residueBytes + b.blockerCount*pointerBytes
}

// spent counts one step, and reports whether the model cannot be finished. It leaves memory for the searches.
func (b *builder) spent() bool {
	const checkEvery = 16
	if b.steps++; b.steps%checkEvery != 1 {
		return b.abandoned
	}
	if kept := b.Bytes(); kept > b.memory/8*5 || kept+b.workingBytes() > b.memory/8*6 {
		b.outOfMemory = true
	}
	b.abandoned = b.abandoned || b.outOfMemory || b.steps > maxSteps || b.edges > maxEdges || b.cancelled()
	return b.abandoned
}

// roomForPatterns reports whether a condition can have some more patterns.
func (b *builder) roomForPatterns(count int) bool {
	fits := b.Bytes()+b.workingBytes()+count*patternBytes <= b.memory/2
	b.outOfMemory = b.outOfMemory || !fits
	return fits && b.work <= maxFoldWork && !b.cancelled()
}
