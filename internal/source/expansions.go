package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/expand"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// An expand statement holds a place in the low table. It is filled once the whole game is known.

const (
	maxExpansions = 64
	maxDirections = 24 // in one expand exits
)

// expanding is the compiler's state for expand statements.
type expanding struct {
	expansions    []*expansion
	expandedBytes int
	scenery       scenery
	weights       expand.Weights
	workCounters  map[expand.Counter]int
}

// expansion is an expand statement that has been read.
type expansion struct {
	kind    string
	name    string // for the report of its cost
	pos     game.Pos
	wording game.Wording
	// fill makes the conditions of a kind that needs no rules.
	fill func() []gac.Code
	// copy makes those of a kind that copies the rules. It also changes those, through guard.
	// The first few rules, as many as earlier says, stand before the expansion.
	copy func(rules []expand.Rule, earlier int) (conditions []gac.Code, guard func(expand.Rule, gac.Code) gac.Code)
}

var expansionKinds = []string{"all", "descriptions", "exits", "fillers", "pronoun", "scenery"}

func (c *compiler) expandStatement(s *statement) {
	args := c.after(s.Head)
	kind := args.next()
	x := &expansion{kind: strings.ToLower(kind.Text), name: strings.ToLower(kind.Text), pos: s.Pos(), wording: c.wordingOf(s.Head, nil)}
	switch {
	case c.patching:
		args.fail(s.Head[0], "a patch cannot use expand: change the game's source")
	case len(c.expansions) == maxExpansions:
		args.fail(s.Head[0], "a source may have at most %d expand statements", maxExpansions)
	case kind.Is("all"):
		args.readAll(x)
	case kind.Is("pronoun"):
		args.readPronoun(x)
	case kind.Is("descriptions"):
		args.readDescriptions(x)
	case kind.Is("exits"):
		args.readExits(x)
	case kind.Is("fillers"):
		args.readFillers(x)
	case kind.Is("scenery"):
		args.readSceneryReply(x)
	default:
		args.expected("all, descriptions, exits, fillers, pronoun or scenery", kind, expansionKinds...)
	}
	if args.finish() {
		c.expansions = append(c.expansions, x)
		c.table(tableID{table: gac.TableLow}, false).add([]compiled{{pos: x.pos, place: x}})
	}
}

// laterMessage reads a text. It becomes a message only if the result is called.
func (c *cursor) laterMessage() func() int {
	later := *c
	c.text()
	number := 0
	return func() int {
		if number == 0 {
			number = later.inlineMessage()
		}
		return number
	}
}

func (c *cursor) elseMessage() func() int {
	if !c.accept("else") {
		c.expected("else and a text", c.peek(), "else")
	}
	return c.laterMessage()
}

func (c *cursor) verbs() []int {
	verbs := []int{c.reference(gac.RefVerb, 1)}
	for c.accept(","); c.peek().Kind == syntax.Word; c.accept(",") {
		verbs = append(verbs, c.reference(gac.RefVerb, 1))
	}
	return verbs
}

func (c *cursor) readDescriptions(x *expansion) {
	verbs, message := c.verbs(), c.laterMessage()
	x.fill = func() []gac.Code {
		described, plain := c.sortObjects()
		return expand.Descriptions{
			Verbs: verbs, Default: message, Scenery: c.scenery.things,
			Described: numbersOf(described, statementNumber), Plain: numbersOf(plain, statementNumber),
		}.Conditions()
	}
}

func (c *cursor) readSceneryReply(x *expansion) {
	verbs, message := c.verbs(), c.laterMessage()
	x.fill = func() []gac.Code {
		if c.scenery.things == nil {
			return nil
		}
		return []gac.Code{expand.SceneryReply(verbs, c.scenery.things, message())}
	}
}

func (c *cursor) readExits(x *expansion) {
	verbs := c.verbs()
	if len(verbs) > 1+maxDirections {
		c.fail(c.last, "expand exits takes at most %d directions", maxDirections)
	}
	exits := expand.Exits{Verb: verbs[0], Heading: c.laterMessage(), None: c.elseMessage()}
	text := c.last
	x.fill = func() []gac.Code {
		exits.HasExit, exits.Ways = map[int]bool{}, map[int][]expand.Rule{}
		for _, room := range c.game.DB.Rooms {
			for _, exit := range room.Exits {
				exits.HasExit[int(exit.Verb)] = true
			}
		}
		used := maps.Clone(exits.HasExit)
		rules := c.writtenRules()
		for _, direction := range verbs[1:] {
			exits.Ways[direction] = exits.WaysByRule(rules, direction)
			used[direction] = used[direction] || len(exits.Ways[direction]) > 0
		}
		// A direction is called by the first word that is given for it. These texts stand nowhere in the source.
		index := c.index
		c.index = nil
		for _, s := range c.statements {
			if s.ref == gac.RefVerb && used[s.number] && len(s.words) > 0 {
				used[s.number] = false
				text.Text = " " + strings.ToLower(c.game.Charmap.Decode(s.words[0].Text))
				message := c.after([]syntax.Token{text, text}).inlineMessage()
				exits.Directions = append(exits.Directions, expand.Direction{Verb: s.number, Message: message})
			}
		}
		c.index = index
		slices.SortFunc(exits.Directions, func(a, b expand.Direction) int { return a.Verb - b.Verb })
		return exits.Conditions()
	}
}

// writtenRules returns the author's conditions that answer commands.
func (c *compiler) writtenRules() (rules []expand.Rule) {
	c.eachCondition(func(id tableID, condition *compiled) {
		if rule, ok := expand.NewRule(id.room, condition.code); ok && id.table != gac.TableHigh && !condition.generated {
			rules = append(rules, rule)
		}
	})
	return rules
}

func (c *cursor) readFillers(x *expansion) {
	adverb := c.reference(gac.RefAdverb, 1)
	x.fill = func() []gac.Code {
		var all []gac.Code
		c.eachCondition(func(_ tableID, condition *compiled) { all = append(all, condition.code) })
		expand.DropFillers(c.game.DB, adverb, all)
		return nil
	}
}

func (c *cursor) readPronoun(x *expansion) {
	verb := c.peek()
	x.name = strings.ToUpper(verb.Text)
	pronoun := expand.Pronoun{Verb: c.reference(gac.RefVerb, 1), Means: c.reference(gac.RefVerb, 1), Counter: c.reference(gac.RefCounter, 0)}
	if pronoun.Verb == pronoun.Means {
		c.fail(verb, "%s needs a verb line of its own, apart from the verb that it stands for", game.Shorten(x.name))
	}
	x.copy = func(rules []expand.Rule, _ int) ([]gac.Code, func(expand.Rule, gac.Code) gac.Code) {
		return pronoun.Conditions(rules), pronoun.Guard
	}
}

func (c *cursor) readAll(x *expansion) {
	verb := c.peek()
	x.name = strings.ToUpper(verb.Text + " " + c.ahead(1).Text)
	all := expand.All{Verb: c.reference(gac.RefVerb, 1), Noun: c.reference(gac.RefNoun, 1)}
	all.Carried = c.accept("carried")
	if !all.Carried && !c.accept("here") {
		c.expected("here or carried", c.peek(), "here", "carried")
	}
	all.Separator = c.laterMessage()
	all.None = c.elseMessage()
	all.Counter = func(counter expand.Counter) int { return c.workCounter(verb, counter) }
	x.copy = func(rules []expand.Rule, earlier int) ([]gac.Code, func(expand.Rule, gac.Code) gac.Code) {
		all.Weights = c.weights
		conditions, fits := all.Conditions(rules, earlier)
		if !fits {
			c.errorAt(x.pos, "the game does not fit: %s alone needs more memory than there is", x.name)
		}
		return conditions, all.Guard(rules, earlier)
	}
}

// workCounter returns a counter for the compiler's own use. The numbers file keeps it under a key that no name can have.
func (c *compiler) workCounter(at syntax.Token, counter expand.Counter) int {
	if n, ok := c.workCounters[counter]; ok {
		return n
	}
	c.takeMentioned(gac.RefCounter)
	key := "zxgac." + string(counter)
	n, known := c.chosen[gac.RefCounter][key]
	if !known || c.taken[gac.RefCounter][n] {
		n = c.free(c.after([]syntax.Token{at}), at, gac.RefCounter, key, nil)
	}
	c.taken[gac.RefCounter][n] = true
	c.workCounters[counter] = n
	if _, named := c.game.Names.Number(gac.RefCounter, string(counter)); !named {
		c.game.Names.Add(gac.RefCounter, string(counter), n)
	}
	return n
}

// eachCondition visits the conditions of a source, with those of the low table last.
func (c *compiler) eachCondition(visit func(tableID, *compiled)) {
	for _, low := range []bool{false, true} {
		for _, t := range c.tableOrder {
			if t.table == gac.TableLow != low || t.duplicate {
				continue
			}
			for i := range t.before[0] {
				visit(t.tableID, &t.before[0][i])
			}
		}
	}
}

// expandAll fills the place of each expand statement.
func (c *compiler) expandAll() {
	if c.patching {
		return
	}
	if !slices.ContainsFunc(c.expansions, func(x *expansion) bool { return x.kind == "descriptions" }) {
		c.protectDescriptions()
		if c.scenery.things != nil {
			c.warnAt(c.scenery.first, `nothing describes scenery: the game needs a line such as expand descriptions EXAMINE "Nothing special."`)
		}
	}
	if c.expansions == nil {
		return
	}
	for _, x := range c.expansions {
		if x.fill != nil && c.expandedBytes <= gac.MaxSize {
			c.fillPlace(x, x.fill(), 0)
		}
	}
	c.copyRules()
}

// copyRules carries out the expansions that copy the game's rules. None of them sees what another has done.
func (c *compiler) copyRules() {
	var rules []expand.Rule
	var all []gac.Code
	earlier := map[*expansion]int{}
	c.eachCondition(func(id tableID, condition *compiled) {
		if condition.place != nil {
			earlier[condition.place] = len(rules)
		}
		all = append(all, condition.code)
		if rule, ok := expand.NewRule(id.room, condition.code); ok && id.table != gac.TableHigh {
			rules = append(rules, rule)
			condition.rule = &rule
		}
	})
	c.weights = expand.NewWeights(c.game.DB, all)
	c.workCounters = map[expand.Counter]int{}
	for _, x := range c.expansions {
		if x.copy == nil || c.expandedBytes > gac.MaxSize {
			continue
		}
		conditions, guard := x.copy(rules, earlier[x])
		added, reached := 0, true
		c.eachCondition(func(_ tableID, condition *compiled) {
			// ALL ends the turn, so it never gets to a later rule.
			reached = reached && (condition.place != x || x.kind != "all")
			if reached && condition.rule != nil {
				added += condition.lengthen(guard(*condition.rule, condition.code))
			}
		})
		c.fillPlace(x, conditions, added)
	}
	if counter, needed := c.workCounters[expand.Strength]; needed {
		c.eachCondition(func(_ tableID, condition *compiled) { condition.lengthen(expand.NoteStrength(condition.code, counter)) })
	}
}

// lengthen gives a condition its code with some instructions inserted, and returns their size. Its wording still fits.
func (condition *compiled) lengthen(code gac.Code) int {
	added := len(code) - len(condition.code)
	at := 0
	for at < len(condition.code) && code[at] == condition.code[at] {
		at++
	}
	for i, span := range condition.wording.Spans {
		if span.Offset >= at {
			condition.wording.Spans[i].Offset += added
		}
	}
	condition.code = code
	return added
}

// fillPlace puts conditions in the place of an expansion, and notes its cost, with the bytes that it has added elsewhere.
func (c *compiler) fillPlace(x *expansion, conditions []gac.Code, bytes int) {
	var filled []compiled
	for _, code := range conditions {
		filled = append(filled, compiled{code: code, pos: x.pos, wording: x.wording, generated: true})
		bytes += len(code)
	}
	low := &c.tables[tableID{table: gac.TableLow}].before[0]
	at := slices.IndexFunc(*low, func(condition compiled) bool { return condition.place == x })
	if at < 0 {
		return // the table has been deleted
	}
	*low = slices.Replace(*low, at, at+1, filled...)
	c.expandedBytes += bytes
	if bytes > 0 {
		c.game.Expansions = append(c.game.Expansions, game.Expansion{Name: x.name, Conditions: len(conditions), Bytes: bytes})
	}
}

// costOfExpansions is a clause for the error of a game that does not fit.
func (c *compiler) costOfExpansions() string {
	if c.game.Expansions == nil {
		return ""
	}
	var costs []string
	for _, x := range c.game.Expansions {
		costs = append(costs, fmt.Sprintf("%s %d", x.Name, x.Bytes))
	}
	return "; of its bytes, expand statements take: " + strings.Join(costs, ", ")
}
